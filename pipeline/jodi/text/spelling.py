"""The spelling map: a maintainer's list of which spellings are one word."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from jodi.text.languages import Language, Pair
from jodi.text.normalise import normalise
from jodi_formats.errors import JodiError
from jodi_formats.keys import PIECE, WORD

SPELLING_FILE = "spelling.yaml"


def respell(texts: pl.Expr, language: Language) -> pl.Expr:
    """Replace each word that is a variant with its standard spelling, keeping its capitals."""
    if not language.spellings:
        return texts
    forms = {
        case(variant): case(standard)
        for case in (str.upper, str.capitalize, str.lower)
        for variant, standard in language.spellings.items()
    }
    return texts.str.extract_all(PIECE).list.eval(pl.element().replace(forms)).list.join("")


def with_spellings(pair: Pair, spellings: list[tuple[str, str]], where: object) -> Pair:
    """Return the pair with these (variant, standard) entries added to its spelling map.

    Entries that contradict each other, or that would change a word twice, are refused. `where`
    names their file in the message.
    """
    merged = dict(pair.other.spellings)
    for variant, standard in spellings:
        if variant != standard and merged.setdefault(variant, standard) != standard:
            raise JodiError(
                f"{where}: {variant} is a spelling of both {merged[variant]} and {standard}. "
                "Keep one."
            )
    chained = sorted(merged.keys() & set(merged.values()))
    if chained:
        raise JodiError(
            f"{where}: {chained[0]} is a standard spelling, and also a variant of "
            f"{merged[chained[0]]}. Put its variants under {merged[chained[0]]}."
        )
    other = pair.other.model_copy(update={"spellings": dict(sorted(merged.items()))})
    return replace(pair, other=other)


def with_spelling_file(pair: Pair, path: Path) -> Pair:
    """Return the pair with the entries of a spelling.yaml added to its spelling map."""
    try:
        # The base loader keeps `no`, `on` and `null` as words.
        entries = YAML(typ="base").load(path.read_bytes()) or {}
    except YAMLError as error:
        raise JodiError(f"{path} is not valid YAML: {error}") from None
    remedy = "Write each line as `nahi: [nahin, nhi]`, with single words."
    if not isinstance(entries, dict):
        raise JodiError(f"{path} is not a spelling map. {remedy}")
    words: list[str] = []  # each variant, followed by its standard spelling
    for standard, listed in entries.items():
        variants = listed_variants(listed)
        if not all(isinstance(word, str) for word in (standard, *variants)):
            raise JodiError(f"{path}: the entry {standard} is not a list of words. {remedy}")
        for variant in variants:
            words += [variant.lower(), standard.lower()]
    # The map is applied to normalised text, so its words are normalised too.
    stored = pl.Series(normalise(words, pair.other), dtype=pl.String)
    not_words = stored.filter(~stored.str.contains(f"^{WORD}$"))
    if len(not_words):
        raise JodiError(f"{path}: {not_words[0]!r} is not one word. {remedy}")
    return with_spellings(pair, list(zip(stored[::2], stored[1::2], strict=True)), path)


def listed_variants(listed: Any) -> list[Any]:
    """Return the variants of one entry of spelling.yaml, which may lack its square brackets."""
    return re.findall(r"[^,\s]+", listed) if isinstance(listed, str) else list(listed or ())


def with_folders_spellings(pair: Pair, folders: list[Path]) -> Pair:
    """Return the pair with the spelling.yaml of each folder that has one."""
    for path in (folder / SPELLING_FILE for folder in folders):
        if path.is_file():
            pair = with_spelling_file(pair, path)
    return pair
