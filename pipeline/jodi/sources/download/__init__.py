"""Fetching files: the mirror, retries, checks, and the download folder."""
