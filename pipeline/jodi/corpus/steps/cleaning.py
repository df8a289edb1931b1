"""The steps that look at one row at a time: normalise, mask, romanise, judge and add keys."""

from dataclasses import replace
from typing import get_args

import polars as pl

from jodi.corpus.rows import IS_BENCHMARK, IS_CANDIDATE, UNITS, sides_of
from jodi.corpus.rules.base import Rule, Side, first_reason
from jodi.corpus.steps.privacy import mask_parts
from jodi.corpus.steps.two_scripts import romanise_rows
from jodi.reading.parts import Part, Use
from jodi.text.keys import HARD_TO_FOLD, loose_key
from jodi.text.languages import OTHER, SIDES, Language, Pair
from jodi.text.normalise import restore_rows
from jodi.text.personal import MAY_BE_PERSONAL
from jodi.text.search import any_of, matches
from jodi.text.spelling import respell
from jodi_formats.corpus import SYNTHETIC
from jodi_formats.errors import JodiError

_USES = pl.Enum(get_args(Use))
_SUSPECT = {side: f"{side}_is_suspect" for side in SIDES}  # columns that `_screen` gives


def origins_of(parts: list[Part]) -> pl.Enum:
    """Return the type of the `origin` column, which lists the parts' origins in order."""
    return pl.Enum(sorted({part.origin for part in parts}))


def labelled(rows: pl.DataFrame, part: Part, index: int, origins: pl.Enum) -> pl.DataFrame:
    """Add the columns that say which part the rows came from. Rows keep any marks they have."""
    unit, synthetic = (pl.col(n) if n in rows else pl.lit(None) for n in ("unit", SYNTHETIC))
    return rows.select(
        pl.exclude("unit", SYNTHETIC),
        synthetic.cast(pl.Boolean).fill_null(False).alias(SYNTHETIC),
        unit=unit.cast(UNITS, strict=False).fill_null("row"),
        origin=pl.lit(part.origin, origins),
        use=pl.lit(part.use, _USES),
        part=pl.lit(index, pl.UInt32),
    )


def clean(parts: list[Part], pair: Pair, rules: list[Rule]) -> pl.DataFrame:
    """Clean all of the parts' rows at once, in memory. A build does it shard by shard."""
    origins = origins_of(parts)
    frames = []
    for index, part in enumerate(parts):
        frames += [labelled(rows, part, index, origins) for rows in part.frames()]
    return clean_rows(pl.concat(frames), parts, pair, rules)


def clean_rows(
    rows: pl.DataFrame, parts: list[Part], pair: Pair, rules: list[Rule]
) -> pl.DataFrame:
    """Normalise, mask and romanise labelled rows, apply the rules and add the keys."""
    _refuse_cut_benchmark_rows(rows)
    # A stray header, or a row of another language pair, is no part of a benchmark.
    is_stray = pl.col("reason").is_in(["header", "other_pair"])
    rows = rows.with_columns(use=pl.when(is_stray).then(pl.lit("split", _USES)).otherwise("use"))
    rows = restore_rows(rows, pair, is_exact=IS_BENCHMARK)
    screened = rows.with_columns(_screen(rows[side], pair.sides[side], rules) for side in SIDES)
    rows = mask_parts(screened, parts, pl.any_horizontal(_SUSPECT.values()))
    as_written = rows[OTHER]
    rows = romanise_rows(rows, pair)
    # The screen has not seen what masking or romanising wrote.
    rows = rows.with_columns(
        rows[_SUSPECT[side]] | (rows[side] != screened[side]) for side in SIDES
    )

    english, other = (_screened_side(side, pair) for side in SIDES)
    keys = {
        f"{side}_key": loose_key(pl.col(side), language, may_be_hard=pl.col(_SUSPECT[side]))
        for side, language in pair.sides.items()
    }
    # A reason from the reader stands. A benchmark's rows have none, since it is never filtered.
    reason = pl.when(~IS_BENCHMARK).then(pl.coalesce("reason", first_reason(rules, english, other)))
    judged = rows.lazy().with_columns(**keys).with_columns(reason=reason)
    if pair.other.spellings:
        # After the rules, or a respelt copy of the English would pass for a translation.
        # A benchmark keeps its text, and is only compared in the standard spelling.
        respelt = respell(other.text, pair.other)
        judged = judged.with_columns(
            pl.when(IS_CANDIDATE).then(respelt).otherwise(other.text).alias(OTHER),
            other_key=loose_key(respelt, pair.other),
        )
    if pair.other.romanised_from:
        # A benchmark keeps its text, and is only compared in Latin letters.
        judged = judged.with_columns(pl.when(~IS_BENCHMARK).then(OTHER).otherwise(as_written))
    judged = judged.with_columns(english_id=english.key.hash(), other_id=other.key.hash())
    return judged.drop("other_key", *_SUSPECT.values()).collect()


def _screen(texts: pl.Series, language: Language, rules: list[Rule]) -> pl.Series:
    """Tell for each text whether masking, a rule or its key may have to search it.

    This one search clears most texts for all of them.
    """
    screens = filter(None, (rule.screen(language) for rule in rules))
    is_suspect = matches(texts, any_of([MAY_BE_PERSONAL, HARD_TO_FOLD, *screens]))
    return is_suspect.alias(_SUSPECT[texts.name])


def _screened_side(side: str, pair: Pair) -> Side:
    """Return a side for the rules, whose patterns then skip the texts that the screen cleared."""
    suspect = pl.when(_SUSPECT[side]).then(side).otherwise(pl.lit(""))
    return replace(sides_of(pair)[SIDES.index(side)], suspect=suspect)


def _refuse_cut_benchmark_rows(rows: pl.DataFrame) -> None:
    cut = rows.filter(IS_BENCHMARK, reason="extra_cell")
    if cut.height:
        raise JodiError(
            f"{cut['origin'][0]}, line {cut['line'][0]}: too many cells, and a validation or test "
            "set is never filtered. Remove the stray separator."
        )
