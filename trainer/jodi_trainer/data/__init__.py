"""Batches of training pairs, and the ways in which they are varied."""
