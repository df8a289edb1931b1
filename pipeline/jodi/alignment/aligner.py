"""Align the sentences of documents with those of their translations: frames in, links out."""

from dataclasses import replace

import numpy as np
import polars as pl

from jodi.alignment.arrays import Floats, Mask, expand_ranges
from jodi.alignment.books import cut_into_sections
from jodi.alignment.encoder import Encoder
from jodi.alignment.lexicon import WordList, learn_word_list
from jodi.alignment.links import Links
from jodi.alignment.passes import Passes
from jodi.alignment.sides import Sides, lay_out_both
from jodi.alignment.verdict import chance_translated, find_copies
from jodi.text.languages import SIDES

SURE_ENOUGH = 0.6  # the score from which a pair is worth keeping
_PASSES = 5
_PLENTY = 3000  # sentences, from which so much is learned in a pass that fewer will do
_SCHEMA = pl.Schema(
    {
        "document": pl.UInt32,
        "english_start": pl.UInt32,
        "english_stop": pl.UInt32,
        "other_start": pl.UInt32,
        "other_stop": pl.UInt32,
        "score": pl.Float64,
        "translated": pl.Boolean,
        "end_score": pl.Float64,
        "copied": pl.Boolean,
    }
)


def align_many(
    english: pl.DataFrame,
    other: pl.DataFrame,
    *,
    known: pl.DataFrame | WordList | None = None,
    encoder: Encoder | None = None,
    assume_translated: bool = False,
    passes: int | None = None,
) -> pl.DataFrame:
    """Align any number of documents at once, and learn one word list from them all.

    Each frame has a row for each sentence: a rising `document` number, `text`, and optionally
    `paragraph` and a subtitle's `start` and `end` in seconds. `known` holds pairs to learn more
    words from, English first, or what was learned from them. `assume_translated` skips the test of
    whether the documents translate each other. With one pass, nothing is learned from them.

    Every sentence is in one of the links that are returned, in order. A sentence with no
    translation is a link of its own, whose other range is empty. A link has:

    - its `document`, and whether that is `translated`; if not, none of its sentences is paired
      (each section of a long document is judged by itself)
    - half-open ranges of rows: `english_start`, `english_stop`, `other_start` and `other_stop`
    - `score`, the chance that it is right, and `end_score`, the chance that a link ends there
    - `copied`, whether its other side mostly repeats the English words
    """
    if english.is_empty() and other.is_empty():
        return _SCHEMA.to_frame()
    if isinstance(known, pl.DataFrame):
        known = learn_word_list(known)
    english, other, later_sections = cut_into_sections(english, other, known)
    documents = _shuffle_by_text(english, other)
    sides, words = lay_out_both(english, other, documents)
    if passes is None:
        passes = _PASSES if english.height < _PLENTY else _PASSES - 1
    has_sections = len(later_sections) > 0
    search = Passes(sides, words, known, encoder, assume_translated, has_sections=has_sections)
    links, odds = search.run(passes)
    is_copy = find_copies(words, links)
    translated = np.ones(len(documents))
    if not assume_translated:
        translated = chance_translated(sides, links, is_copy, odds)
        links, is_copy = _apply_verdicts(sides, links, is_copy, translated)

    document = sides[0].document[links.end[0]]
    section = documents.to_numpy()[document]
    columns = [section - np.searchsorted(later_sections, section, "right")]
    for side, sentences in enumerate((english, other)):
        first_row = np.searchsorted(sentences["document"].to_numpy(), documents.to_numpy())
        stop = links.end[side] + (first_row - sides[side].first)[document]
        columns += [stop - links.size[side], stop]
    columns += [links.chance.round(3), translated[document] > 0.5, links.end_chance, is_copy]
    return pl.DataFrame(columns, _SCHEMA, orient="col").sort(
        "document", "english_stop", "other_stop"
    )


def pair_texts(links: pl.DataFrame, english: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    """Keep the two-sided links, and add their `english` and `other` text."""
    pairs = links.filter(pl.col(f"{side}_start") < pl.col(f"{side}_stop") for side in SIDES)
    for side, sentences in zip(SIDES, (english, other), strict=True):
        rows = pl.int_ranges(f"{side}_start", f"{side}_stop").alias("row")
        members = pairs.select(rows).with_row_index("link").explode("row").drop_nulls()
        members = members.with_columns(sentences["text"].gather(members["row"]).alias(side))
        joined = members.group_by("link", maintain_order=True).agg(pl.col(side).str.join(" "))
        pairs = pairs.with_columns(joined[side])
    return pairs


def _shuffle_by_text(english: pl.DataFrame, other: pl.DataFrame) -> pl.Series:
    """List the documents in a mixed order that does not depend on the order in which they came."""
    ours, theirs = (
        side.group_by("document").agg(pl.col("text").str.join("\n")) for side in (english, other)
    )
    both = ours.join(theirs, on="document", how="full", coalesce=True)
    scattered = (pl.col("text").str.len_bytes() + pl.col("text_right").str.len_bytes()) % 61
    return both.sort(scattered, "text", "text_right", "document")["document"]


def _apply_verdicts(
    sides: Sides, links: Links, is_copy: Mask, translated: Floats
) -> tuple[Links, Mask]:
    """Lower each pair's chance by its document's, and unpair the documents that are refused."""
    chance = translated[sides[0].document[links.end[0]]]
    score = links.chance * chance + np.where(links.is_pair, 0, 1 - chance)
    parts = [replace(links, chance=score).where(chance > 0.5)]
    refused = np.flatnonzero(translated <= 0.5)
    # All of the English sentences come first, and then all of the others.
    for side, across in enumerate((sides[1].first, sides[0].last)):
        index, place = expand_ranges(sides[side].first[refused] + 1, sides[side].sentences[refused])
        end = np.tile(across[refused[index]], (2, 1))
        end[side] = place
        parts.append(replace(Links.certain(end, side), chance=1 - translated[refused[index]]))
    links = Links.join(parts)
    return links, np.pad(is_copy[chance > 0.5], (0, len(links) - len(parts[0])))
