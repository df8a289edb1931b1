"""The rules that reject a row."""
