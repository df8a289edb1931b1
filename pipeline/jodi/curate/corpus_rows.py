"""Every row of a built corpus, kept or rejected, with the name that a decision knows it by.

row              that name. An edited row keeps the name of its earlier text
new_row          the name of its text as it is
english, other   its text in the corpus
origin, line     where it came from
source           its source in params.yaml, or its file if it was contributed
contributor      whose file that is, if they have a folder
split, reason    its split if it was kept, and otherwise why it was not
is_benchmark     whether it is in a given validation or test set
is_contributed   whether its file is among the contributions
earlier_english, earlier_other   what it said before an edit that the corpus has
"""

from collections.abc import Collection
from pathlib import Path

import polars as pl

from jodi.corpus.row_names import name_rows, possible_names
from jodi.corpus.splits import SPLITS
from jodi.corpus.store import EDITED, only_pair, read_rows
from jodi.text.languages import OTHER, SIDES, Pair
from jodi.text.spelling import respell
from jodi_formats.manifests.corpus import CorpusManifest

_PLACE = ["origin", "line"]


def read_corpus_rows(corpus: Path, decided: Collection[str]) -> pl.DataFrame:
    """Return the table above. `decided` holds the names that decisions have used so far."""
    manifest, pair = CorpusManifest.read(corpus), only_pair(corpus)
    tables = [
        read_rows(corpus, split, pair).select(*SIDES, *_PLACE, split=pl.lit(split))
        for split in SPLITS
    ]
    tables.append(read_rows(corpus, "rejected", pair))
    rows = pl.concat(tables, how="diagonal")
    rows = rows.with_columns(_names(rows, pair, decided))
    rows = rows.join(_origins(manifest), "origin", "left", maintain_order="left")
    rows = rows.with_columns(pl.col("is_benchmark") & pl.col("reason").is_null())
    return _with_earlier_text(rows, corpus, pair)


def _names(rows: pl.DataFrame, pair: Pair, decided: Collection[str]) -> pl.Series:
    """Name the rows. One that was decided on under a smaller spelling map keeps its name."""
    if not pair.other.spellings:
        return name_rows(rows, pair)
    names = name_rows(rows.with_columns(respell(pl.col(OTHER), pair.other)), pair)
    used = pl.Series(list(decided), dtype=pl.String)
    same_english = names.str.head(16).is_in(used.str.head(16).implode())
    earlier = possible_names(rows.with_row_index().filter(same_english), pair)
    earlier = earlier.filter(pl.col("row").is_in(used.implode())).unique("index", keep="first")
    return names.scatter(earlier["index"], earlier["row"])


def _origins(manifest: CorpusManifest) -> pl.DataFrame:
    people = {source.name: source.credit for source in manifest.sources if source.is_contributor}
    listed = [
        (
            name,
            name if origin.is_contributed else origin.source,
            people.get(origin.source or ""),
            origin.use in ("validation", "test"),
            origin.is_contributed,
        )
        for name, origin in manifest.origins.items()
    ]
    texts = dict.fromkeys(("origin", "source", "contributor"), pl.String)
    flags = dict.fromkeys(("is_benchmark", "is_contributed"), pl.Boolean)
    return pl.DataFrame(listed, {**texts, **flags}, orient="row")


def _with_earlier_text(rows: pl.DataFrame, corpus: Path, pair: Pair) -> pl.DataFrame:
    """Give the edited rows their earlier names and text."""
    rows = rows.rename({"row": "new_row"})
    if not (corpus / f"{EDITED}.parquet").exists():
        nothing = pl.lit(None, pl.String)
        return rows.with_columns(row="new_row", earlier_english=nothing, earlier_other=nothing)
    edited = read_rows(corpus, EDITED, pair).rename({side: f"earlier_{side}" for side in SIDES})
    keys = [*_PLACE, "new_row"]
    rows = rows.join(edited.unique(keys), keys, "left", maintain_order="left")
    return rows.with_columns(row=pl.coalesce("row", "new_row"))
