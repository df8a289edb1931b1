"""Keep a dataset with other people: take files in, decide on rows, withdraw and release.

    workspace_pair.py where a pair's files are, and the lock on them
    adding.py         `jodi add`: a masked copy of a file, under its contributor
    corrections.py    what the translation page's users have submitted
    corpus_rows.py    every row of a built corpus, with the name that a decision knows it by
    queue.py          those rows and the corrections, the doubtful ones first
    spellings.py      groups of spellings, and their way into the spelling map
    decision_log.py   decisions.jsonl, for several writers at once
    reviewing.py      what a reviewer may decide, on the page or in a workbook
    workbook.py       `jodi review --from`
    withdrawing.py    `jodi withdraw`
    withdrawn.py      the record by which a model that learnt withdrawn rows starts afresh
    release/          `jodi release`

A build carries the decisions out, in `jodi.corpus.steps.deciding`.
"""
