"""The DVC graph: its stages, and the workspace that it runs in."""
