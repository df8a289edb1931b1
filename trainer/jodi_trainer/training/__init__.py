"""Train a model. `run.py` sets a run up and saves its result, and `loop.py` takes the steps."""

from rich.console import Console

console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)  # a run's messages
