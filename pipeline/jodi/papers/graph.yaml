# The papers' graph, written by `jodi papers`. Edit params.yaml beside it, not this file.

stages:
  draw:
    foreach: ${experiments}
    do:
      wdir: ..
      cmd: jodi stage papers draw:${key}
      params:
        - papers/params.yaml:
            - experiments.${key}
      deps:
        - corpora/${item.pair}
      outs:
        - papers/corpora/${key}: {persist: true} # or DVC would delete an edited card

  train:
    foreach: ${runs}
    do:
      wdir: ..
      cmd: jodi stage papers train:${key}
      params:
        - papers/params.yaml:
            - runs.${key}
            - experiments.${item.experiment}.direction
        - papers/corpora/${item.experiment}/manifest.json: [version, languages]
      outs:
        - papers/models/${item.experiment}/${key}

  score:
    foreach: ${experiments}
    do:
      wdir: ..
      cmd: jodi stage papers score:${key}
      params:
        - papers/params.yaml:
            - experiments.${key}
            - runs
      deps:
        - papers/corpora/${key}
        - papers/models/${key}
      outs:
        - papers/scores/${key}.json: {cache: false}

  table:
    wdir: ..
    cmd: jodi stage papers table
    params:
      - papers/params.yaml: [experiments]
    deps:
      - papers/scores
    outs:
      - papers/results.md: {cache: false}
      - papers/curves.svg: {cache: false}
