"""Corpora made from other corpora: mixes, romanised Hindi and back-translations."""
