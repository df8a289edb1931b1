# The graph. Edit params.yaml, not this file.
#
# Each stage depends on its own code. In a workspace made by `jodi init`, pipeline/jodi and
# trainer/jodi_trainer are links to the installed packages, which every stage keeps up to date.
#
# `persist` stops DVC from deleting an output before its stage runs, so that a failure leaves the
# earlier one in place, and a new model can continue from the old and be compared with it.

vars: # these sections are optional
  - {romanised: {}, back_translated: {}, mixes: {}}

stages:
  # Git ignores this output, so in a fresh clone the stage runs first and makes the links.
  # That is why it depends on no code.
  plan:
    cmd: jodi stage plan
    params:
      - params.yaml: # all of it, so that a misspelt section is noticed
    outs:
      - .jodi/plan: {cache: false}

  download:
    foreach: ${sources}
    do:
      cmd: jodi stage download ${key}
      params:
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
        - tokenizers.${key}
        - corpora/${key}/manifest.json: [version, languages]
      outs:
        - tokenizers/${key}

  train:
    foreach: ${models}
    do:
      cmd: jodi stage train ${key}
      params:
        - models.${key}
        - corpora/${item.corpus}/manifest.json: [version, languages, sample]
      deps:
        - tokenizers/${item.corpus}
      outs:
        - models/${key}: {persist: true}

  evaluate:
    foreach: ${models}
    do:
      cmd: jodi stage evaluate ${key}
      params:
        - corpora/${item.corpus}/manifest.json: [version]
      deps:
        - models/${key}
      outs:
        - scores/${key}/test.json: {cache: false}
      metrics:
        - scores/${key}/metrics.json: {cache: false}
      plots:
        - scores/${key}/curve.csv:
            cache: false
            x: step
            y: validation_loss
            title: ${key}
