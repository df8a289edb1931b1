"""The spelling map: a maintainer's list of which spellings are one word."""

import re
from dataclasses import replace
from pathlib import Path

import polars as pl
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from jodi.text.languages import Language, Pair
from jodi.text.normalise import normalise
from jodi_formats.errors import JodiError
from jodi_formats.keys import PIECE, WORD

SPELLING_FILE = "spelling.yaml"


def respell(texts: pl.Expr, language: Language) -> pl.Expr:
    """Replace whole words, keeping a capital or all capitals."""
    if not language.spellings:
        return texts
    forms = {
        case(variant): case(standard)
        for case in (str.upper, str.capitalize, str.lower)
        for variant, standard in language.spellings.items()
    }
    return texts.str.extract_all(PIECE).list.eval(pl.element().replace(forms)).list.join("")


def with_spellings(pair: Pair, spellings: list[tuple[str, str]], where: object) -> Pair:
    """Add (variant, standard) entries. Respelling twice must change nothing."""
    merged = dict(pair.other.spellings)
    for variant, standard in spellings:
        if variant != standard and merged.setdefault(variant, standard) != standard:
            raise JodiError(
                f"{where}: {variant} is a spelling of both {merged[variant]} and {standard}. "
                "Keep one."
            )
    if chained := sorted(merged.keys() & set(merged.values())):
        raise JodiError(
            f"{where}: {chained[0]} is a standard spelling, and also a variant of "
            f"{merged[chained[0]]}. Put its variants under {merged[chained[0]]}."
        )
    other = pair.other.model_copy(update={"spellings": dict(sorted(merged.items()))})
    return replace(pair, other=other)


def with_spelling_file(pair: Pair, path: Path) -> Pair:
    try:
        # The base loader keeps `no`, `on` and `null` as words.
        entries = YAML(typ="base").load(path.read_bytes()) or {}
    except YAMLError as error:
        raise JodiError(f"{path} is not valid YAML: {error}") from None
    remedy = "Write each line as `nahi: [nahin, nhi]`, with single words."
    if not isinstance(entries, dict):
        raise JodiError(f"{path} is not a spelling map. {remedy}")
    words: list[str] = []
    for standard, listed in entries.items():
        variants = re.findall(r"[^,\s]+", listed) if isinstance(listed, str) else listed
        if not all(isinstance(word, str) for word in (standard, *variants)):
            raise JodiError(f"{path}: the entry {standard} is not a list of words. {remedy}")
        words += (word.lower() for variant in variants for word in (variant, standard))
    stored = pl.Series(normalise(words, pair.other), dtype=pl.String)
    if len(odd := stored.filter(~stored.str.contains(f"^{WORD}$"))):
        raise JodiError(f"{path}: {odd[0]!r} is not one word. {remedy}")
    return with_spellings(pair, list(zip(stored[::2], stored[1::2], strict=True)), path)


def with_folders_spellings(pair: Pair, folders: list[Path]) -> Pair:
    for path in (folder / SPELLING_FILE for folder in folders):
        if path.is_file():
            pair = with_spelling_file(pair, path)
    return pair
