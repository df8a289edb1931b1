# This file says what `dvc repro` builds. docs/parameters.md lists every setting.

# Each entry is one corpus, in corpora/<pair>/. Your files in corpora/contributions/<pair>/ are
# always read. For the dataset card, say whose they are:
# `contributions: {licence: CC BY 4.0, credit: ...}`.
pairs:
  en-hi: {split: 90/10, benchmarks_only: true} # held out: IIT Bombay's own validation and test sets
  en-te: {split: 90/10}
  en-kha: {split: 80/20}
  en-hinglish: {split: 90/10}

# Each entry is one download, in corpora/raw/<pair>/<name>/. Add `sha256:` to insist on exact bytes.
# Add `refresh: 1` (then 2, 3, ...) to fetch a source again.
sources:
  iitb: {pair: en-hi, type: iitb} # CC BY-NC 4.0: non-commercial use only
  tatoeba-hi: {pair: en-hi, type: tatoeba}
  manythings-hi: {pair: en-hi, type: manythings}
  opus-tatoeba-hi: {pair: en-hi, type: opus, corpus: Tatoeba, version: v2023-04-12}
  joshua-hi: {pair: en-hi, type: opus, corpus: Joshua-IPC, version: v1}
  bible-hi: {pair: en-hi, type: opus, corpus: bible-uedin, version: v1}
  kde4-hi: {pair: en-hi, type: opus, corpus: KDE4, version: v2}
  pmindia-hi: {pair: en-hi, type: opus, corpus: pmindia, version: v1}
  tico-hi: {pair: en-hi, type: opus, corpus: tico-19, version: v2020-10-28}
  gatitos-hi:
    pair: en-hi
    type: url
    url: https://raw.githubusercontent.com/google-research/url-nlp/ec1cfc8ca7c1e26a59f122f4a2a5bb94910bfa15/gatitos/en_hi.tsv
    columns: [1, 2]
    use: training-only # words and phrases
    licence: CC BY 4.0
    credit: Google Research
    citation: "GATITOS: Using a New Multilingual Lexicon for Low-resource Machine Translation. EMNLP 2023."
  names-hi:
    pair: en-hi
    type: url
    url: https://raw.githubusercontent.com/anoopkunchukuttan/crowd-indic-transliteration-data/9c73dac0b3dc98b43ae6d1642ff5fa0c752d5ece/crowd_transliterations.hi-en.txt
    use: training-only # names and loan words, in both scripts
    licence: CC BY-NC-SA 4.0
    credit: Khapra et al.
    citation: "Khapra et al. When Transliteration Met Crowdsourcing. LREC 2014."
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
  words-te:
    pair: en-te
    type: url
    url:
      - https://raw.githubusercontent.com/joshua-decoder/indian-parallel-corpora/a2cd1a99a4f2dbf3a15fffce8182162cd27c1b7b/te-en/dict.te-en.en
      - https://raw.githubusercontent.com/joshua-decoder/indian-parallel-corpora/a2cd1a99a4f2dbf3a15fffce8182162cd27c1b7b/te-en/dict.te-en.te
    use: training-only # words and names
    licence: CC BY-SA 3.0
    credit: Post, Callison-Burch and Osborne
    citation: "Post, Callison-Burch and Osborne. Constructing Parallel Corpora for Six Indian Languages via Crowdsourcing. WMT 2012."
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
  phinc-hinglish:
    pair: en-hinglish
    type: hub
    dataset: LingoIITGN/PHINC
    revision: 44b5471df75e508b9d6fcdbcc93df04bb1e84056
    files: [PHINC.csv]
    columns: [English_Translation, Sentence]
    mask_personal: true # these tweets have handles and phone numbers
    licence: CC BY 4.0
    credit: Srivastava and Singh
    citation: "Srivastava and Singh. PHINC: A Parallel Hinglish Social Media Code-Mixed Corpus for Machine Translation. W-NUT 2020."

# These are files that you fetched yourself. For example, WMT gives its Khasi set only on request.
local_sources: {
  # wmt-kha: {pair: en-kha, path: corpora/local/english-khasi.xlsx},
  # reports: {pair: en-hi, type: documents, path: corpora/local/reports},
}

# English, Hindi, Telugu, Khasi and Hinglish are built in. An entry adds another language
# (docs/languages.md).
languages: {
  # ta: {name: Tamil, script: Tamil, iso3: tam, indic_nlp: ta},
}

# These three sections make more training data (docs/more-data.md). Each entry is a new corpus,
# which you can name under `tokenizers` and `models`.
romanised: {
  # Hindi in Latin letters. The Hindi corpus is non-commercial, and so this one and its model are too.
  en-hinglish-plus: {corpus: en-hinglish, hindi: en-hi},
}
back_translated: {
  # en-hi-plus: {corpus: en-hi, model: hi-en, text: corpora/text/hindi.txt},
}
mixes: {
  # en-te-hi: {corpus: en-te, add: en-hi},
}

# Each entry is the tokenizer of one corpus. Jodi chooses its size, unless you set `vocab_size`.
tokenizers:
  en-hi: {}
  en-te: {}
  en-kha: {}
  en-hinglish: {}
  en-hinglish-plus: {}

# Each entry is one translator, named <from>-<to>. Jodi fits its training to the corpus and the
# device. An effort of 2 trains twice as long, and 0.1 gives a quick first look (docs/training.md).
models:
  en-hi: {corpus: en-hi, effort: 1}
  hi-en: {corpus: en-hi, effort: 1}
  en-te: {corpus: en-te, effort: 1}
  en-kha: {corpus: en-kha, effort: 1}
  hinglish-en: {corpus: en-hinglish-plus, effort: 1}
