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
    """The translators of some model folders. Where two have one direction, the first serves it."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._translators: dict[str, Translator] = {}
        for folder in folders:
            for direction in read_model_manifest(folder).directions:
                if direction not in self._translators:
                    self._translators[direction] = Translator(folder, direction)
        self._common_words = {row.code: set(row.common_words) for row in known_languages()}

    def languages(self) -> list[dict[str, Any]]:
        """List each language with those that it translates into, as LibreTranslate does."""
        entries: dict[str, dict[str, Any]] = {}
        for translator in self._translators.values():
            for language in (translator.source, translator.target):
                entry = entries.setdefault(language.code, {"code": language.code})
                entry["name"] = language.name
                entry.setdefault("targets", [])
            entries[translator.source.code]["targets"].append(translator.target.code)
        return list(entries.values())

    def choose(self, source: str, target: str, text: str = "") -> Translator:
        """Return the translator of a direction. With the source `auto`, `text` decides."""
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

    def detect(self, text: str) -> list[tuple[str, float]]:
        """Return the code of each language that the text may be in, with how likely it is."""
        sides = (side for each in self._translators.values() for side in (each.source, each.target))
        likeness = {language.code: self.likeness(text, language) for language in sides}
        # Languages of one script share its letters, by their common words.
        weights = {code: share * (words + 0.5) for code, (share, words) in likeness.items()}
        ranked = sorted(likeness, key=lambda code: likeness[code], reverse=True)
        total = sum(weights.values()) or 1
        return [
            (code, weights[code] / total) for code in ranked if weights[code] or code == ranked[0]
        ]

    def likeness(self, text: str, language: Language) -> tuple[float, int]:
        """Return the share of a text's letters in a language's script, and its common words."""
        texts = pl.Series([text])
        in_script = texts.str.count_matches(rf"[{language.script_class}&&\p{{L}}]").item()
        letters = texts.str.count_matches(r"\p{L}").item()
        common = self._common_words.get(language.code, set())
        words = re.findall(r"\w+", text.lower())
        return in_script / max(letters, 1), sum(word in common for word in words)
