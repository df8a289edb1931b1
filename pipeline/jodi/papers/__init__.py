"""The four papers' experiments, as a graph of their own."""
