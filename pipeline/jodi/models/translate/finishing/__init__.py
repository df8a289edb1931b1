"""From a model's hypotheses to finished translations. Start at `drafter.py`."""
