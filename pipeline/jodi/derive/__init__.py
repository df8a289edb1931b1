"""Add synthetic training pairs to a corpus: romanised Hindi, and back-translations.

Each module makes its rows and hands them to `jodi.corpus.combine`, which keeps them out of the
held-out splits. A plain mix of corpora needs only `combine`.
"""
