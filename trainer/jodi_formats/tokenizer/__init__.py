"""A tokenizer folder, and the vocabularies that turn text into ids and back."""
