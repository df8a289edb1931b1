# The graph. Edit params.yaml, not this file.
#
# A stage depends on its data, its parameters and its numbers in behaviour.yaml, and on no code.
#
# `persist` stops DVC from deleting an output before its stage runs, so that a failure leaves the
# earlier one in place, and a new model can continue from the old and be compared with it.

vars: # these sections are optional
  - {romanised: {}, back_translated: {}, mixes: {}}

stages:
  # Git ignores this output, so in a fresh clone the stage runs first.
  plan:
    cmd: jodi stage plan
    params:
      - behaviour.yaml: [plan]
      - params.yaml: # all of it, so that a misspelt section is noticed
    outs:
      - .jodi/plan: {cache: false}

  download:
    foreach: ${sources}
    do:
      cmd: jodi stage download ${key}
      params:
        - behaviour.yaml: [download]
        - sources.${key}
      deps:
        - .jodi/plan/${item.pair}.codes.json
      outs:
        - corpora/raw/${item.pair}/${key}: {persist: true}

  local:
    foreach: ${local_sources}
    do:
      cmd: jodi stage local ${key}
      params:
        - behaviour.yaml: [local, reading]
        - local_sources.${key}
      deps:
        - .jodi/plan/${item.pair}.languages.json
        - ${item.path}
      outs:
        - corpora/raw/${item.pair}/${key}: {persist: true}

  corpus:
    foreach: ${pairs}
    do:
      cmd: jodi stage corpus ${key}
      params:
        - behaviour.yaml: [corpus, reading]
        - pairs.${key}
      deps:
        - .jodi/plan/${key}.json
        - corpora/raw/${key}
        - corpora/contributions/${key}
      outs:
        - corpora/${key}: {persist: true}

  romanise:
    foreach: ${romanised}
    do:
      cmd: jodi stage derive romanised:${key}
      params:
        - behaviour.yaml: [romanise, mix]
        - romanised.${key}
        - corpora/${item.corpus}/manifest.json: [version, languages, licence, sample]
        - corpora/${item.hindi}/manifest.json: [version, licence]
      outs:
        - corpora/${key}: {persist: true}

  back_translate:
    foreach: ${back_translated}
    do:
      cmd: jodi stage derive back_translated:${key}
      params:
        - behaviour.yaml: [back_translate, mix, reading, translating]
        - back_translated.${key}
        - corpora/${item.corpus}/manifest.json: [version, languages, licence, sample]
      deps:
        - ${item.text}
        - models/${item.model}
      outs:
        - corpora/${key}: {persist: true}

  mix:
    foreach: ${mixes}
    do:
      cmd: jodi stage derive mixes:${key}
      params:
        - behaviour.yaml: [mix]
        - mixes.${key}
        - corpora/${item.corpus}/manifest.json: [version, languages, licence, sample]
        - corpora/${item.add}/manifest.json: [version, languages, licence]
      outs:
        - corpora/${key}: {persist: true}

  # Later stages follow a corpus's version, not its bytes: a change that only adds a rejected row,
  # or moves a line, retrains nothing.
  tokenizer:
    foreach: ${tokenizers}
    do:
      cmd: jodi stage tokenizer ${key}
      params:
        - behaviour.yaml: [tokenizer]
        - tokenizers.${key}
        - corpora/${key}/manifest.json: [version, languages]
      outs:
        - tokenizers/${key}: {persist: true}

  # A stored model is kept if it was made from these very inputs, so dvc.lock is safe to delete.
  train:
    foreach: ${models}
    do:
      cmd: jodi stage train ${key}
      params:
        - behaviour.yaml: [train]
        - models.${key}
        - corpora/${item.corpus}/manifest.json: [version, languages, sample]
      deps:
        - tokenizers/${item.corpus}
        - corpora/contributions/withdrawn.txt
      outs:
        - models/${key}: {persist: true}

  evaluate:
    foreach: ${models}
    do:
      cmd: jodi stage evaluate ${key}
      params:
        - behaviour.yaml: [evaluate, translating]
        - corpora/${item.corpus}/manifest.json: [version]
      deps:
        - models/${key}
      outs:
        - scores/${key}/test.json: {cache: false, persist: true}
      metrics:
        - scores/${key}/metrics.json: {cache: false, persist: true}
      plots:
        - scores/${key}/curve.csv:
            cache: false
            persist: true
            x: step
            y: validation_loss
            title: ${key}
