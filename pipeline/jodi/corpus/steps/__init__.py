"""The steps of a build. Start with `verdicts.py`, which runs them in order.

On each shard of rows, in parallel (`judging.py`):

    cleaning.py      normalise the text and apply the rules
    privacy.py       mask personal data
    ../splits.py     pick each row's split
    misalignment.py  reject stretches whose sides have slipped apart

Then on the rows that have to be aligned anew, with the word list of `known_words.py`:

    mending.py       give slipped rows their translations back
    deciding.py      carry out reviewers' decisions, on every row and later on the pieces
    cutting.py       cut long rows into pieces, which go through the steps above
    piece_leaks.py   reject the pieces that share a sentence with another split

Then on each partition, which holds every row with the same English:

    duplicates.py    keep the best copy of each pair
    scores.py        reject unlikely translations, in the sources that ask for it
    leaks.py         reject rows that would leak between splits
    settling.py      keep a cut row if any of its pieces is kept
    counts.py        count each file's rows, and refuse a source that is broken as a whole

`shards.py`, `workers.py` and `spill.py` carry the rows, so that a corpus need not fit in memory.
"""
