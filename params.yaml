# What `dvc repro` builds. docs/parameters.md lists every setting.

# One corpus each, in corpora/<pair>/. Files in corpora/contributions/<pair>/ are always read.
# Say whose they are, for the dataset card: `contributions: {licence: CC BY 4.0, credit: ...}`.
pairs:
  en-hi: {split: 90/10, benchmarks_only: true} # held out: IIT Bombay's own validation and test sets
  en-te: {split: 90/10}
  en-kha: {split: 80/20}
  en-hinglish: {split: 90/10}

# One download each, in corpora/raw/<pair>/<name>/. Add `sha256:` to pin a source's bytes, and
# `refresh: 1` (then 2, 3, ...) to fetch it again.
sources:
  iitb: {pair: en-hi, type: iitb} # CC BY-NC 4.0: non-commercial use only
  tatoeba-hi: {pair: en-hi, type: tatoeba}
  manythings-hi: {pair: en-hi, type: manythings}
  opus-tatoeba-hi: {pair: en-hi, type: opus, corpus: Tatoeba, version: v2023-04-12}
  joshua-hi: {pair: en-hi, type: opus, corpus: Joshua-IPC, version: v1}
  bible-hi: {pair: en-hi, type: opus, corpus: bible-uedin, version: v1}
  kde4-hi: {pair: en-hi, type: opus, corpus: KDE4, version: v2}
  # pmindia-hi: {pair: en-hi, type: opus, corpus: pmindia, version: v1} # 57 thousand pairs
  # wikimedia-hi: {pair: en-hi, type: opus, corpus: wikimedia, version: latest}
  # anuvaad-hi: {pair: en-hi, type: opus, corpus: Anuvaad, version: v1} # 5 million
  # samanantar-hi: {pair: en-hi, type: opus, corpus: Samanantar, version: v0.2} # 10 million

  tatoeba-te: {pair: en-te, type: tatoeba}
  manythings-te: {pair: en-te, type: manythings}
  opus-tatoeba-te: {pair: en-te, type: opus, corpus: Tatoeba, version: v2023-04-12}
  joshua-te: {pair: en-te, type: opus, corpus: Joshua-IPC, version: v1}
  bible-te: {pair: en-te, type: opus, corpus: bible-uedin, version: v1}
  kde4-te: {pair: en-te, type: opus, corpus: KDE4, version: v2}
  pmindia-te: {pair: en-te, type: opus, corpus: pmindia, version: v1}
  # anuvaad-te: {pair: en-te, type: opus, corpus: Anuvaad, version: v1} # 1.6 million
  # samanantar-te: {pair: en-te, type: opus, corpus: Samanantar, version: v0.2} # 5 million

  tatoeba-kha: {pair: en-kha, type: tatoeba}
  opus-tatoeba-kha: {pair: en-kha, type: opus, corpus: Tatoeba, version: v2023-04-12}
  gatitos-kha:
    pair: en-kha
    type: url
    url: https://raw.githubusercontent.com/google-research/url-nlp/ec1cfc8ca7c1e26a59f122f4a2a5bb94910bfa15/gatitos/en_kha.tsv
    columns: [1, 2]
    use: training-only # words and phrases
    licence: CC BY 4.0
    credit: Google Research
    citation: "GATITOS: Using a New Multilingual Lexicon for Low-resource Machine Translation. EMNLP 2023."

  top-hinglish: # its own splits leak, so they are pooled and split again
    pair: en-hinglish
    type: url
    url:
      - https://raw.githubusercontent.com/google-research-datasets/Hinglish-TOP-Dataset/fdd3998a6573130659bfa1ce4b1ebe698df2bf3a/Dataset/Human%20Annotated%20Data/train.tsv
      - https://raw.githubusercontent.com/google-research-datasets/Hinglish-TOP-Dataset/fdd3998a6573130659bfa1ce4b1ebe698df2bf3a/Dataset/Human%20Annotated%20Data/validation.tsv
      - https://raw.githubusercontent.com/google-research-datasets/Hinglish-TOP-Dataset/fdd3998a6573130659bfa1ce4b1ebe698df2bf3a/Dataset/Human%20Annotated%20Data/test.tsv
    columns: [en_query, cs_query]
    licence: Apache-2.0
    credit: Google Research
    citation: "Agarwal et al. CST5: Data Augmentation for Code-Switched Semantic Parsing. 2023."
  cmu-dog-hinglish:
    pair: en-hinglish
    type: hub
    dataset: festvox/cmu_hinglish_dog
    files: [data/train-00000-of-00001.parquet, data/validation-00000-of-00001.parquet]
    licence: CC BY-SA 3.0
    credit: Carnegie Mellon University
    citation: Zhou, Prabhumoye and Black. A Dataset for Document Grounded Conversations. EMNLP 2018.
  # phinc-hinglish: {pair: en-hinglish, type: hub, dataset: LingoIITGN/PHINC, files: [PHINC.csv], licence: CC BY 4.0}

# Files that you fetched yourself. WMT's Khasi set, for one, comes only by request.
local_sources: {
  # wmt-kha: {pair: en-kha, path: corpora/local/english-khasi.xlsx},
}

# English, Hindi, Telugu, Khasi and Hinglish are built in. A row adds another (docs/languages.md).
languages: {
  # ta: {name: Tamil, script: Tamil, iso3: tam, indic_nlp: ta},
}

# More to train on (docs/more-data.md). Each entry is a corpus, to name in the two sections below.
romanised: {
  # en-hinglish-plus: {corpus: en-hinglish, hindi: en-hi},
}
back_translated: {
  # en-hi-plus: {corpus: en-hi, model: hi-en, text: corpora/text/hindi.txt},
}
mixes: {
  # en-te-hi: {corpus: en-te, add: en-hi},
}

# One BPE model each, sized to its corpus unless you set `vocab_size`.
tokenizers:
  en-hi: {}
  en-te: {}
  en-kha: {}
  en-hinglish: {}

# One translator each, named <from>-<to>. The steps suit a laptop; with a GPU, raise them.
models:
  en-hi: {corpus: en-hi, steps: 2000}
  hi-en: {corpus: en-hi, steps: 2000}
  en-te: {corpus: en-te, steps: 2000}
  en-kha: {corpus: en-kha, steps: 700}
  hinglish-en: {corpus: en-hinglish, steps: 2000}
