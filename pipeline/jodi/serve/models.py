"""The translators on offer, by direction."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from jodi.models.translate.translator import Translator
from jodi.text.languages import Language, known_languages
from jodi_formats.errors import JodiError
from jodi_formats.manifests.model import read_model_manifest


class Models:
    def __init__(self, folders: Sequence[Path]) -> None:
        """Where two have one direction, the first serves it."""
        self._translators: dict[str, Translator] = {}
        for folder in folders:
            for direction in read_model_manifest(folder).directions:
                if direction not in self._translators:
                    self._translators[direction] = Translator(folder, direction)
        self._common_words = {row.code: set(row.common_words) for row in known_languages()}

    def languages(self) -> list[dict[str, Any]]:
        served = self._translators.values()
        names = {side.code: side.name for t in served for side in (t.source, t.target)}
        return [
            {
                "code": code,
                "name": name,
                "targets": [t.target.code for t in served if t.source.code == code],
            }
            for code, name in names.items()
        ]

    def choose(self, source: str, target: str, text: str = "") -> Translator:
        """With the source `auto`, the one whose script and common words fit the text best."""
        fitting = [
            translator
            for translator in self._translators.values()
            if source in ("auto", translator.source.code) and target == translator.target.code
        ]
        if not fitting:
            raise JodiError(
                f"There is no model from {source[:20]} to {target[:20]}. "
                f"Choose from {', '.join(self._translators)}."
            )
        return max(fitting, key=lambda translator: self.likeness(text, translator.source))

    def likeness(self, text: str, language: Language) -> tuple[float, int]:
        """The share of the letters that are in its script, and its count of common words."""
        in_script, letters = (
            pl.Series([text]).str.count_matches(pattern).item()
            for pattern in (rf"[{language.script_class}&&\p{{L}}]", r"\p{L}")
        )
        common = self._common_words.get(language.code, set())
        words = re.findall(r"\w+", text.lower())
        return in_script / max(letters, 1), sum(word in common for word in words)
