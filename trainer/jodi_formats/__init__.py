"""What the pipeline and the trainer share: errors, and all that is stored. It needs no torch."""
