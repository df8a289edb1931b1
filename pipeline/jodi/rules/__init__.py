"""The rules that reject a row by looking at it alone."""
