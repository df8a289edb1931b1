"""`jodi serve`: a page, and an API like LibreTranslate's."""
