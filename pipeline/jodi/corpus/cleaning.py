"""Everything that looks at one row at a time."""

from typing import get_args

import polars as pl

from jodi.corpus.rows import IS_BENCHMARK
from jodi.languages import SIDES, Pair
from jodi.parts import Part, Use
from jodi.rules.base import Rule, Side, first_reason
from jodi.text.keys import figures, loose_key
from jodi.text.normalise import normalise_column
from jodi_trainer.errors import JodiError


def clean(parts: list[Part], pair: Pair, rules: list[Rule]) -> pl.DataFrame:
    """Gather the parts, normalise them, apply the rules and add the keys."""
    origins = pl.Enum(sorted({part.origin for part in parts}))
    rows = pl.concat(
        part.rows.select(
            *SIDES,
            "line",
            "reason",
            origin=pl.lit(part.origin, origins),
            use=pl.lit(part.use, pl.Enum(get_args(Use))),
        )
        for part in parts
    ).collect()
    if (cut := rows.filter(IS_BENCHMARK, reason="extra_cell")).height:
        raise JodiError(
            f"{cut['origin'][0]}, line {cut['line'][0]}: too many cells, and a validation or test "
            "set is never filtered. Remove the stray separator."
        )
    rows = rows.with_columns(
        normalise_column(rows[side], language) for side, language in pair.sides.items()
    )
    english, other = (
        Side(language, pl.col(side), pl.col(f"{side}_key")) for side, language in pair.sides.items()
    )
    keys = (loose_key(side.text, side.language).name.suffix("_key") for side in (english, other))
    is_question = english.text.str.contains("?", literal=True) | other.text.str.contains(
        "?", literal=True
    )
    identity = pl.struct(
        "english_id", "other_id", figures(english.text), figures(other.text), question=is_question
    )
    return (
        rows.lazy()
        .with_columns(keys)
        .with_columns(
            reason=pl.when(~IS_BENCHMARK).then(
                pl.coalesce("reason", first_reason(rules, english, other))
            ),
            english_id=english.key.hash(),
            other_id=other.key.hash(),
        )
        .with_columns(pair_id=identity.hash())
        .drop("other_key")
        .collect()
    )
