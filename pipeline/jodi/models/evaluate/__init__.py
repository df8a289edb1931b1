"""Score models on a corpus, alone or side by side."""
