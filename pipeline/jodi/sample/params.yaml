# The sample workspace: model-written sentences in corpora/contributions/, and no downloads.
# For real corpora, make another workspace with `jodi init` and no --sample.

pairs:
  en-hi: {split: 80/20, contributions: &sample {licence: MIT, credit: Model-written for Jodi}}
  en-te: {split: 80/20, contributions: *sample}
  en-kha: {split: 80/20, contributions: *sample}
  en-hinglish: {split: 90/10, contributions: *sample}

sources: {}
local_sources: {}
languages: {}

tokenizers:
  en-hi: {}
  en-te: {}
  en-kha: {}
  en-hinglish: {}

models:
  en-hi: {corpus: en-hi, steps: 150, batch_tokens: 512}
  hi-en: {corpus: en-hi, steps: 150, batch_tokens: 512}
  en-te: {corpus: en-te, steps: 150, batch_tokens: 512}
  en-kha: {corpus: en-kha, steps: 100, batch_tokens: 512}
  hinglish-en: {corpus: en-hinglish, steps: 400, batch_tokens: 512}
