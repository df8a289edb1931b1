"""From text as people write it to sentences that a model can take, and back."""
