"""Corpora and synthetic rows as one corpus, in which nothing held out is trained on."""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from jodi.corpus.report.cards import write_short_card
from jodi.corpus.report.licences import weigh_licences
from jodi.corpus.report.pages import REPORT
from jodi.corpus.rows import IS_BENCHMARK, IS_KEPT, reject
from jodi.corpus.settings import CorpusSettings
from jodi.corpus.splits import SPLITS, assign_splits
from jodi.corpus.steps.cleaning import clean
from jodi.corpus.steps.counts import count_rows, tally
from jodi.corpus.steps.duplicates import reject_duplicates
from jodi.corpus.store import Version, read_rows, write_table
from jodi.reading.parts import Part, Use
from jodi.text.languages import ENGLISH, OTHER, SIDES, Language, Pair
from jodi.text.spelling import with_spellings
from jodi_formats.artifacts import replacing
from jodi_formats.corpus import SYNTHETIC
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest, Terms

_USES: dict[str, Use] = {"train": "training-only", "validation": "validation", "test": "test"}

Manifests = dict[Path, CorpusManifest]


@dataclass(frozen=True)
class Synthetic:
    """Rows for the first corpus's pair. Those whose use is `split` have real English."""

    parts: list[Part]
    made_from: dict[str, str]
    terms: list[Terms]
    sample: bool


def combine(corpora: Sequence[Path], out: Path, added: Synthetic | None = None) -> CorpusManifest:
    """Each corpus keeps its splits and was filtered by its own settings, which stand."""
    manifests = {folder: CorpusManifest.read(folder) for folder in corpora}
    if out.resolve() in map(Path.resolve, corpora):
        raise JodiError(f"{out} is one of the inputs, and would be replaced. Choose another --out.")
    first, pairs = manifests[corpora[0]], _pairs(manifests)
    samples = [m.sample for m in manifests.values()] + ([added.sample] if added else [])
    if len(set(samples)) > 1:
        raise JodiError("The model-written sample cannot be trained on beside a real corpus.")
    with replacing(out, CorpusManifest, own=[REPORT, "review.parquet"]) as folder:
        tables = [_stored_rows(manifests, pair) for pair in pairs]
        if added:
            tables[0] = pl.concat([tables[0], _synthetic_rows(added.parts, pairs[0], first)])
        rows = _judge(tables, pairs)
        counts = count_rows([tally(rows)], synthetic=set(rows.filter(SYNTHETIC)["origin"].unique()))
        if not counts.kept["train"]:
            raise JodiError("Nothing is left to train on: every row shares a held-out sentence.")
        listed = [*(m.terms_of_rows() for m in manifests.values()), added.terms if added else []]
        terms = list({(t.name, t.licence): t for own in listed for t in own}.values())
        built = (m.derived_from or {m.pair: m.version} for m in manifests.values())
        manifest = CorpusManifest(
            pair=pairs[0].name,
            version=_write(rows, pairs, folder),
            sample=first.sample,
            settings=first.settings,
            hash_split=first.has_hash_split,
            **vars(counts),
            derived_from=dict(ChainMap(*built)),
            synthetic_from=added.made_from if added else None,
            licence=weigh_licences(terms),
            terms=terms,
            sources=[],
            languages={code: row for pair in pairs for code, row in pair.describe().items()},
        )
        write_short_card(folder, out, manifest)
        manifest.write(folder)
        return manifest


def _pairs(manifests: Manifests) -> list[Pair]:
    """In order of first mention, each with all of its spelling maps."""
    pairs: dict[str, Pair] = {}
    for folder, manifest in manifests.items():
        english, *others = map(Language.from_row, manifest.languages.values())
        for other in others:
            pair, spellings = pairs.get(other.code, Pair(english, other)), other.spellings.items()
            pairs[other.code] = with_spellings(pair, [*spellings], f"The spelling map of {folder}")
    return list(pairs.values())


def _stored_rows(manifests: Manifests, pair: Pair) -> pl.DataFrame:
    stored = [
        (read_rows(folder, split, pair).drop_nulls(OTHER), use)
        for folder, manifest in manifests.items()
        if pair.other.code in manifest.languages
        for split, use in _USES.items()
    ]
    unjudged = pl.lit(None, pl.String).alias("reason"), pl.col("line").cast(pl.UInt32)
    parts = [Part("", rows.lazy().with_columns(unjudged), use) for rows, use in stored]
    kept = pl.concat((rows for rows, _ in stored), how="diagonal")
    made = kept[SYNTHETIC].fill_null(False) if SYNTHETIC in kept else pl.lit(False)
    return clean(parts, pair, []).with_columns(kept["origin"], made.alias(SYNTHETIC))


def _synthetic_rows(parts: list[Part], pair: Pair, corpus: CorpusManifest) -> pl.DataFrame:
    settings = CorpusSettings.parse(corpus.settings, "The corpus's settings")
    rows = clean(parts, pair, settings.rules())
    if corpus.has_hash_split:  # such English may be in a later version's test set
        held_out = assign_splits(rows, settings)["split"] != "train"
        rows = reject(rows, pl.lit(held_out), "held_out_share")
    return rows.with_columns(pl.col("origin").cast(pl.String), pl.lit(True).alias(SYNTHETIC))


def _judge(tables: list[pl.DataFrame], pairs: list[Pair]) -> pl.DataFrame:
    held_english = pl.concat(rows.filter(IS_BENCHMARK)["english_id"] for rows in tables).implode()
    held_other = pl.col("other_id").filter(IS_BENCHMARK).implode()
    leaks = pl.col("english_id").is_in(held_english) | pl.col("other_id").is_in(held_other)
    real = pl.col("pair_id").filter(~pl.col(SYNTHETIC)).implode()
    split = pl.when(IS_BENCHMARK).then(pl.col("use").cast(pl.String)).otherwise(pl.lit("train"))
    judged = []
    for rows, pair in zip(tables, pairs, strict=True):
        rows = reject(rows.with_columns(split=split, code=pl.lit(pair.other.code)), leaks, "leak")
        rows = reject(rows, pl.col(SYNTHETIC) & pl.col("pair_id").is_in(real), "duplicate")
        judged.append(reject_duplicates(rows, pair))
    return pl.concat(judged).with_columns(review=False)


def _write(rows: pl.DataFrame, pairs: list[Pair], folder: Path) -> str:
    """A column for each language, null in the rows of other pairs. Returns the version."""
    codes = [pair.other.code for pair in pairs]
    stored: list[pl.Expr | str] = [
        pl.col(ENGLISH).alias(pairs[0].english.code),
        *(pl.when(code=code).then(OTHER).alias(code) for code in codes),
        "origin",
        pl.col("line").cast(pl.Int64),
        SYNTHETIC,
    ]
    version = Version(" ".join(codes))
    for name in SPLITS:
        split = rows.filter(IS_KEPT, split=name)
        if name == "train":  # shuffled, as in any corpus
            split = split.sort(assign_splits(split, CorpusSettings())["split_hash"], *SIDES, "code")
        hashed = version.add(name, split.height, [split], (*SIDES, "code", SYNTHETIC))
        write_table((piece.select(stored) for piece in hashed), folder / f"{name}.parquet")
    write_table([rows.filter(~IS_KEPT).select(*stored, "reason")], folder / "rejected.parquet")
    return version.hexdigest()
