# The papers' graph, written by `jodi papers`. Edit params.yaml beside it, not this file.
# The workspace's own dvc.yaml explains `behaviour.yaml` and `persist`.

stages:
  draw:
    foreach: ${experiments}
    do:
      wdir: ..
      cmd: jodi stage papers draw:${key}
      params:
        - behaviour.yaml: [papers_draw, corpus]
        - papers/params.yaml:
            - experiments.${key}
      deps:
        - corpora/${item.pair}
      outs:
        - papers/corpora/${key}: {persist: true}

  train:
    foreach: ${runs}
    do:
      wdir: ..
      cmd: jodi stage papers train:${key}
      params:
        - behaviour.yaml: [papers_train, tokenizer, train]
        - papers/params.yaml:
            - runs.${key}
            - experiments.${item.experiment}.direction
        - papers/corpora/${item.experiment}/manifest.json: [version, languages]
      outs:
        - papers/models/${item.experiment}/${key}: {persist: true}

  score:
    foreach: ${experiments}
    do:
      wdir: ..
      cmd: jodi stage papers score:${key}
      params:
        - behaviour.yaml: [papers_score, evaluate, translating]
        - papers/params.yaml:
            - experiments.${key}
            - runs
      deps:
        - papers/corpora/${key}
        - papers/models/${key}
      outs:
        - papers/scores/${key}.json: {cache: false, persist: true}

  table:
    wdir: ..
    cmd: jodi stage papers table
    params:
      - behaviour.yaml: [papers_table]
      - papers/params.yaml: [experiments]
    deps:
      - papers/scores
    outs:
      - papers/results.md: {cache: false, persist: true}
      - papers/curves.svg: {cache: false, persist: true}
