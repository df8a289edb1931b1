"""The steps of a build. `verdicts.py` runs them in order."""
