"""A training run. Start reading at `run.py`."""
