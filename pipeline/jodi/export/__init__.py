"""Write corpora and models in the formats of other tools.

To add a format for corpora, write a function in `writers.py` and list it in `WRITERS` there.
"""
