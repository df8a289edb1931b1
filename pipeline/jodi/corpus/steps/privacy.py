"""Keep personal data out of the rows, and out of the names of their files."""

from dataclasses import dataclass, replace

import polars as pl

from jodi.corpus.rows import in_parts
from jodi.reading.parts import Part
from jodi.text.languages import ENGLISH, OTHER, SIDES
from jodi.text.personal import mask
from jodi.text.personal.suspects import find_suspects


@dataclass(frozen=True)
class MaskedPart(Part):
    """A part that was masked before it was stored."""

    masked_positions: tuple[int, ...] = ()  # not lines, which the pairs of a document share


def mask_parts(rows: pl.DataFrame, parts: list[Part], is_suspect: pl.Expr) -> pl.DataFrame:
    """Mask the rows of the parts that ask for it. Those masked earlier count as masked too.

    `is_suspect` must be true for every row with a side that matches `MAY_BE_PERSONAL`.
    """
    rows = mask_rows(rows, is_suspect & in_parts([part.mask_personal for part in parts]))
    earlier = [
        (pl.col("part") == index) & pl.col("position").is_in(part.masked_positions)
        for index, part in enumerate(parts)
        if isinstance(part, MaskedPart) and part.masked_positions
    ]
    return rows.with_columns(masked=pl.any_horizontal("masked", *earlier))


def mask_rows(rows: pl.DataFrame, chosen: pl.Expr) -> pl.DataFrame:
    """Mask the chosen rows, rejected or not, and say which changed in a column `masked`."""
    candidates = rows.with_row_index().filter(chosen).select("index", *SIDES)
    suspects = candidates[find_suspects(candidates.select(SIDES))]
    changed = {}  # the masked sides, by the row's index
    for index, *sides in suspects.iter_rows():
        masked = mask(*sides)
        if masked != sides:
            changed[index] = masked

    rows = rows.with_columns(masked=False)
    if not changed:
        return rows
    indices = list(changed)
    english, other = zip(*changed.values(), strict=True)
    return rows.with_columns(
        rows[ENGLISH].scatter(indices, english),
        rows[OTHER].scatter(indices, other),
        rows["masked"].scatter(indices, True),
    )


def mask_origins(parts: list[Part]) -> list[Part]:
    """Mask the parts' origins, since people put their number or address in a file's name.

    Names that become the same are numbered, so that they stay distinct.
    """
    names = {part.origin: part.origin for part in parts}
    for origin in sorted({part.origin for part in parts if part.mask_personal}):
        masked = mask_path(origin)
        if masked == origin:
            continue
        del names[origin]
        taken = set(names.values())
        name, copy = masked, 1
        while name in taken:
            copy += 1
            name = f"{masked} ({copy})"
        names[origin] = name
    return [replace(part, origin=names[part.origin]) for part in parts]


def mask_path(path: str) -> str:
    """Mask each folder and file name in a path that has forward slashes."""
    return "/".join(map(_mask_name, path.split("/")))


def _mask_name(name: str) -> str:
    """Mask a name and keep its suffix, unless that suffix is the end of an e-mail address."""
    stem, dot, suffix = name.rpartition(".")
    if not dot or suffix.lower() in ("com", "in", "org", "net", "edu") or not suffix.isalpha():
        return mask(name)[0]
    return f"{mask(stem)[0]}.{suffix}"
