"""Parts to a corpus folder: normalise, filter, deduplicate, split, store."""
