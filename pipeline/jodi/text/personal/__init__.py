"""Mask personal data: phone numbers, e-mail addresses and user handles.

`mask` is the way in, and it finds the addresses and handles itself. A phone number takes three
steps: `phone_candidates` finds the digits that could be one, `phone_evidence` weighs each by its
form and by the words of `phone_cues`, and `phones` decides for both sides of a pair at once.
`suspects` chooses the rows of a table that are worth giving to `mask`.
"""

from jodi.text.personal.masking import MAY_BE_PERSONAL, mask

__all__ = ["MAY_BE_PERSONAL", "mask"]
