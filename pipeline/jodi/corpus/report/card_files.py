"""Save a dataset card, without replacing one that the user has edited."""

import hashlib
import logging
import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

README = "README.md"
# A card carries the checksum of its own text, which shows whether it has been edited.
MARK = "<!-- Written by Jodi, and kept up to date until you edit it. Checksum: -->"
_MARK_WITH_CHECKSUM = re.compile(re.escape(MARK.removesuffix("-->")) + r"\w+ -->")
_CARD_NAME = re.compile(r"README\.md|dataset-card(-\d+)?\.md")

_log = logging.getLogger("jodi")


def is_card(name: str) -> bool:
    """Tell whether Jodi may have written a card under this file name."""
    return bool(_CARD_NAME.fullmatch(name))


def save_card(card: str, folder: Path, earlier: Path, is_old_card: Callable[[str], bool]) -> None:
    """Write `card`, which has MARK in it, into `folder`, which is about to replace `earlier`.

    Edited cards are left out of `folder`, so they are carried over like any file of the user's.
    `is_old_card` knows the unedited cards of releases that wrote no checksum.
    """
    texts = {
        path.name: path.read_text(encoding="utf-8", errors="replace")
        for path in sorted(earlier.glob("*.md"))
        if is_card(path.name) and path.is_file()
    }
    # The card goes over every unedited one, and into README.md if that is free.
    names = [name for name, text in texts.items() if _has_checksum(text) or is_old_card(text)]
    if not os.path.lexists(earlier / README):
        names.insert(0, README)
    if not names:
        names = [_free_name(earlier)]
    for name in names:
        (folder / name).write_text(_with_checksum(card), encoding="utf-8", newline="\n")
    for name, text in texts.items():
        if name not in names:
            _log.warning(_notice(earlier / name, text, earlier / names[0], card))


def _with_checksum(card: str) -> str:
    checksum = hashlib.sha256(card.encode()).hexdigest()[:12]
    return card.replace(MARK, MARK.replace("-->", f"{checksum} -->"))


def _has_checksum(text: str) -> bool:
    """Tell whether the text is still the one whose checksum it carries."""
    card, marks = _MARK_WITH_CHECKSUM.subn(MARK, text)
    return marks == 1 and _with_checksum(card) == text


def _free_name(folder: Path) -> str:
    names = ("dataset-card.md" if n == 1 else f"dataset-card-{n}.md" for n in count(1))
    return next(name for name in names if not os.path.lexists(folder / name))


def _notice(edited: Path, text: str, current: Path, card: str) -> str:
    notice = f"{edited} has your edits, so it was left as it is. The current card is {current}."
    if set(card.splitlines()) - {MARK, ""} <= set(text.splitlines()):
        return notice
    return (
        f"{notice} Yours lacks some of its lines, and may be out of date: "
        "compare the figures and the licence before you publish."
    )
