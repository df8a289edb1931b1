"""`jodi release`: give a corpus version a name, and write a folder that is ready for the hub.

releasing.py    the command
checks.py       what stops a release
records.py      the names that have been given, which git keeps
changes.py      what has changed since the last release
model_card.py   the card of a model that trained on the corpus
"""
