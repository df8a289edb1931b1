"""Use a trained model: search for translations, or score given ones."""
