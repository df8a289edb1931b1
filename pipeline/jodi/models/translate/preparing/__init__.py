"""From lines as people write them to sentences that a model can take. Start at `lines.py`."""
