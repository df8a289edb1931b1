"""Turn rows into a corpus folder: normalise, filter, deduplicate, split and store.

    build.py, from_files.py  build a corpus; start here
    combine.py               make one corpus from several
    check.py, diff.py        `jodi check` and `jodi diff`; revisions.py finds versions to compare
    tokenizer.py, dataset.py a corpus's SentencePiece model, and `jodi.load`
    masked_rows.py           how a local source is stored without its personal data
    report/                  the report, the dataset card and what commands print
    store.py                 the Parquet files and the version
    steps/                   the steps that judge the rows
    splits.py                the hash that picks a row's split
    settings.py, rows.py     what a user can set, and the columns that the steps share
    rules/                   the rules, and how to add one

A module imports only from those beside or below it in this list.
"""
