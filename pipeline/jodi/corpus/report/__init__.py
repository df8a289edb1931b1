"""What is in a corpus, for people to read.

pages.py     report.html, with figures.py and variants.py
cards.py     the dataset card, with card_files.py, hub_metadata.py and licences.py
summary.py   what a build prints
advice.py    the result of `jodi check`
changes.py   the result of `jodi diff`
reasons.py   each reason for rejecting a row, in plain words
"""
