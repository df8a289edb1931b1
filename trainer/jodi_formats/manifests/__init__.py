"""One typed record for each kind of artifact. `base.py` reads and writes them all."""
