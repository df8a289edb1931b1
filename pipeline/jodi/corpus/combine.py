"""Combine corpora and synthetic rows into one corpus, in which nothing held out is trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from jodi.corpus.report.cards import write_short_card
from jodi.corpus.report.licences import weigh_licences
from jodi.corpus.report.pages import REPORT
from jodi.corpus.rows import IS_BENCHMARK, IS_KEPT, UNITS, reject
from jodi.corpus.settings import CorpusSettings
from jodi.corpus.splits import SPLITS, assign_splits
from jodi.corpus.steps.cleaning import clean
from jodi.corpus.steps.counts import count_rows, tally
from jodi.corpus.steps.cutting import HELD_OUT_SHARE
from jodi.corpus.steps.duplicates import reject_duplicates, with_pair_ids
from jodi.corpus.steps.piece_leaks import find_overlapping
from jodi.corpus.steps.workers import open_workers
from jodi.corpus.store import (
    EDITED,
    REJECTED_PIECES,
    VersionHash,
    needed_marks,
    read_rows,
    write_table,
)
from jodi.reading.frames import in_pieces
from jodi.reading.parts import Part, Use
from jodi.text.languages import ENGLISH, OTHER, SIDES, Language, Pair
from jodi.text.spelling import with_spellings
from jodi_formats.artifacts import replacing
from jodi_formats.corpus import SYNTHETIC
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest, Terms

# The use that keeps a stored row in the split that it has.
_USES: dict[str, Use] = {"train": "training-only", "validation": "validation", "test": "test"}
_ROWS_AT_ONCE = 50_000

Manifests = dict[Path, CorpusManifest]


@dataclass(frozen=True)
class Synthetic:
    """Rows that a program made, to add to the training split of the first corpus's pair."""

    parts: list[Part]  # those whose use is `split` have real English, which the hash may hold out
    made_from: dict[str, str]  # for the manifest's `synthetic_from`
    terms: list[Terms]
    sample: bool  # whether they come from the model-written sample


def combine(corpora: Sequence[Path], out: Path, added: Synthetic | None = None) -> CorpusManifest:
    """Write one corpus that has the rows of them all, and return its manifest.

    Rows keep their splits, and are not filtered again. Training rows are rejected only if they
    repeat another row, or share a side with a row that any of the corpora holds out.
    """
    manifests = {folder: CorpusManifest.read(folder) for folder in corpora}
    if out.resolve() in map(Path.resolve, corpora):
        raise JodiError(f"{out} is one of the inputs, and would be replaced. Choose another --out.")
    first = manifests[corpora[0]]
    pairs = _pairs(manifests)
    samples = [manifest.sample for manifest in manifests.values()]
    if added:
        samples.append(added.sample)
    if len(set(samples)) > 1:
        raise JodiError("The model-written sample cannot be trained on beside a real corpus.")
    only_if_built = [REPORT, *(f"{name}.parquet" for name in ("review", REJECTED_PIECES, EDITED))]
    with replacing(out, CorpusManifest, optional_files=only_if_built) as folder:
        tables = [_stored_rows(manifests, pair) for pair in pairs]
        if added:
            tables[0] = pl.concat([tables[0], _synthetic_rows(added.parts, pairs[0], first)])
        rows = _judge(tables, pairs)
        # A person's file stays real if only some of its rows were romanised.
        made = rows.group_by("origin").agg(pl.col(SYNTHETIC).all()).filter(SYNTHETIC)
        counts = count_rows([tally(rows)], synthetic=set(made["origin"]))
        if not counts.kept["train"]:
            raise JodiError("Nothing is left to train on: every row shares a held-out sentence.")
        terms = _distinct_terms(manifests, added)
        manifest = CorpusManifest(
            pair=pairs[0].name,
            version=_write(rows, pairs, folder),
            sample=first.sample,
            settings=first.settings,
            hash_split=first.has_hash_split,
            **vars(counts),
            derived_from=_built_versions(manifests),
            synthetic_from=added.made_from if added else None,
            licence=weigh_licences(terms),
            terms=terms,
            sources=[],
            languages={code: row for pair in pairs for code, row in pair.describe().items()},
        )
        write_short_card(folder, out, manifest)
        manifest.write(folder)
        return manifest


def _distinct_terms(manifests: Manifests, added: Synthetic | None) -> list[Terms]:
    listed = [terms for manifest in manifests.values() for terms in manifest.terms_of_rows()]
    if added:
        listed += added.terms
    return list({(terms.name, terms.licence): terms for terms in listed}.values())


def _built_versions(manifests: Manifests) -> dict[str, str]:
    """Return the version of the built corpus behind each pair. The first mention counts."""
    versions: dict[str, str] = {}
    for manifest in reversed(manifests.values()):
        versions |= manifest.derived_from or {manifest.pair: manifest.version}
    return versions


def _pairs(manifests: Manifests) -> list[Pair]:
    """Return the pairs in order of first mention, each with all of its spelling maps."""
    pairs: dict[str, Pair] = {}
    for folder, manifest in manifests.items():
        english, *others = map(Language.from_row, manifest.languages.values())
        for other in others:
            pair = pairs.get(other.code, Pair(english, other))
            spellings = list(other.spellings.items())
            pairs[other.code] = with_spellings(pair, spellings, f"The spelling map of {folder}")
    return list(pairs.values())


def _stored_rows(manifests: Manifests, pair: Pair) -> pl.DataFrame:
    """Read one pair's rows from every corpus that has it, and give them keys to compare by."""

    def shards() -> Iterator[tuple[pl.DataFrame, Use]]:
        for folder, manifest in manifests.items():
            if pair.other.code not in manifest.languages:
                continue
            for split, use in _USES.items():
                rows = read_rows(folder, split, pair).drop_nulls(OTHER)  # a mix has other pairs
                yield from ((shard, use) for shard in in_pieces([rows], _ROWS_AT_ONCE))

    def with_keys(shard: tuple[pl.DataFrame, Use]) -> pl.DataFrame:
        stored, use = shard
        unjudged = stored.with_columns(
            pl.col("line").cast(pl.UInt32), reason=pl.lit(None, pl.String)
        )
        # It is cleaned again, since an older corpus was repaired less, and was not romanised.
        rows = clean([Part("", unjudged.lazy(), use)], pair, [])
        return assign_splits(rows, CorpusSettings()).with_columns(stored["origin"])

    with open_workers() as workers:
        return pl.concat(workers.map(with_keys, shards()))


def _synthetic_rows(parts: list[Part], pair: Pair, corpus: CorpusManifest) -> pl.DataFrame:
    """Clean synthetic rows by the rules of the corpus that they join."""
    settings = CorpusSettings.parse(corpus.settings, "The corpus's settings")
    rows = assign_splits(clean(parts, pair, settings.rules()), settings)
    if corpus.has_hash_split:  # such English may be in a later version's test set
        rows = reject(rows, pl.col("split") != "train", HELD_OUT_SHARE)
    return rows.with_columns(
        pl.col("origin").cast(pl.String), pl.lit(True).alias(SYNTHETIC), unit=pl.lit("row", UNITS)
    )


def _judge(tables: list[pl.DataFrame], pairs: list[Pair]) -> pl.DataFrame:
    """Reject leaks and duplicates in each pair's table. Held-out rows count as benchmarks."""
    # English is compared across all the pairs, and the other side within its own.
    held_english = pl.concat(rows.filter(IS_BENCHMARK)["english_id"] for rows in tables).implode()
    held_other = pl.col("other_id").filter(IS_BENCHMARK).implode()
    leaks = pl.col("english_id").is_in(held_english) | pl.col("other_id").is_in(held_other)
    held_texts = pl.concat(rows.filter(IS_BENCHMARK)[ENGLISH] for rows in tables)
    split = pl.when(IS_BENCHMARK).then(pl.col("use").cast(pl.String)).otherwise(pl.lit("train"))
    judged = []
    for rows, pair in zip(tables, pairs, strict=True):
        rows = reject(rows.with_columns(split=split, code=pl.lit(pair.other.code)), leaks, "leak")
        # A synthetic row may have been made from a piece.
        is_piece = pl.col(SYNTHETIC) | (pl.col("unit") != "row")
        pieces = rows.select(pl.when(is_piece).then(ENGLISH)).to_series()
        if pieces.count():
            rows = reject(rows, pl.lit(find_overlapping(pieces, held_texts, pair.english)), "leak")
        judged.append(reject_duplicates(with_pair_ids(rows), pair))
    return pl.concat(judged).with_columns(review=False, piece=0, counts_as_row=True)


def _write(rows: pl.DataFrame, pairs: list[Pair], folder: Path) -> str:
    """Write the Parquet files, and return the version.

    There is a column for each language, which is null in the rows of other pairs.
    """
    codes = [pair.other.code for pair in pairs]
    stored: list[pl.Expr | str] = [
        pl.col(ENGLISH).alias(pairs[0].english.code),
        *(pl.when(code=code).then(OTHER).alias(code) for code in codes),
        "origin",
        pl.col("line").cast(pl.Int64),
        SYNTHETIC,
    ]
    if "unit" in needed_marks(rows):
        stored.append(pl.col("unit").cast(pl.String))
    version = VersionHash(" ".join(codes))
    for name in SPLITS:
        split = rows.filter(IS_KEPT, split=name)
        if name == "train":  # shuffled, as in any corpus
            split = split.sort("split_hash", *SIDES, "code")
        hashed = version.add_split(name, split.height, [split], (*SIDES, "code", SYNTHETIC))
        write_table((piece.select(stored) for piece in hashed), folder / f"{name}.parquet")
    write_table([rows.filter(~IS_KEPT).select(*stored, "reason")], folder / "rejected.parquet")
    return version.hexdigest()
