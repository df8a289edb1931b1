"""The four papers' experiments, as a graph of their own.

`graph.yaml` has the stages and `params.yaml` the experiments, which `settings.py` reads. For each
experiment, `draw.py` draws a corpus, and `runs.py` trains its models and scores them. `table.py`
and `curves.py` then write the results.
"""
