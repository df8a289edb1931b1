"""Repairing text, and comparing it loosely."""
