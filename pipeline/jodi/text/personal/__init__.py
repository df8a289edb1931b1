"""Masking personal data."""

from jodi.text.personal.masking import MAY_BE_PERSONAL, mask

__all__ = ["MAY_BE_PERSONAL", "mask"]
