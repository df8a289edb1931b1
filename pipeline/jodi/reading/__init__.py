"""Files to sentence pairs."""
