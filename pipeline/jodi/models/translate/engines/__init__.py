"""The libraries that run a model, behind one interface, which is in `base.py`."""
