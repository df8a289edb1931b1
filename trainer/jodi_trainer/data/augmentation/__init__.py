"""Vary the text of training pairs, so that a small corpus teaches more. It needs no torch."""
