"""`jodi diff`: what changed between two versions of a corpus, and which models it outdates."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import polars as pl

from jodi.config.layout import CORPORA, MODELS, find_workspace
from jodi.corpus.report.changes import ChangedRows, CorpusChange, ModelState
from jodi.corpus.revisions import find_corpora
from jodi.corpus.splits import SPLITS
from jodi.corpus.store import only_pair, read_rows
from jodi.text.languages import SIDES, Pair
from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.model import ModelManifest

_EXAMPLES = 3
_ROW = [*SIDES, "copy"]  # what identifies a row. A benchmark may have the same pair twice


def diff_corpora(old: str, new: str, pair: str | None = None) -> list[CorpusChange]:
    """Compare each pair's corpus in two places: corpus folders, workspaces or git revisions."""
    with tempfile.TemporaryDirectory() as scratch:
        # Beside a single corpus, only its pair is of interest.
        for place in (new, old):
            if pair is None and Path(place, MANIFEST).exists():
                pair = CorpusManifest.read(Path(place)).pair
        before = find_corpora(old, pair, Path(scratch, "old"))
        after = find_corpora(new, pair, Path(scratch, "new"))
        if pair and not (before and after):
            raise JodiError(f"{new if before else old} has no {pair} corpus to compare.")
        pairs = sorted(before.keys() | after.keys())
        changes = [_compare(before.get(name), after.get(name)) for name in pairs]
    for change in changes:
        change["models"] = _find_models(change, Path(new))
    return changes


def count_changed_rows(old_splits: Path, new: Path) -> tuple[int, int]:
    """Count the pairs that a corpus has gained and lost, beside a folder of earlier splits."""
    pair = only_pair(new)
    before, after = (
        pl.concat(read_rows(folder, name, pair).select(SIDES) for name in SPLITS)
        for folder in (old_splits, new)
    )
    return after.join(before, SIDES, "anti").height, before.join(after, SIDES, "anti").height


def _compare(old: Path | None, new: Path | None) -> CorpusChange:
    """Compare two corpora of one pair. One of them may be missing, and then counts as empty."""
    folders = [folder for folder in (old, new) if folder]
    pair, *_ = map(only_pair, folders)  # which refuses a mix in either place
    rows = {folder: _read_splits(folder, pair) for folder in folders}
    empty = rows[folders[0]].clear()
    before = rows[old] if old else empty
    after = rows[new] if new else empty

    added = after.join(before, _ROW, "anti", maintain_order="left")
    removed = before.join(after, _ROW, "anti", maintain_order="left")
    in_both = after.join(before.select(*_ROW, old_split="split"), _ROW, maintain_order="left")
    change = CorpusChange(
        pair=pair.name,
        old_version=CorpusManifest.read(old).version if old else None,
        new_version=CorpusManifest.read(new).version if new else None,
        added=_count(added),
        removed=_count(removed),
        moved=_count(in_both.filter(pl.col("split") != pl.col("old_split"))),
        models=[],
    )
    change["removed"]["by_reason"] = _count_reasons(removed, new, pair)
    return change


def _read_splits(folder: Path, pair: Pair) -> pl.DataFrame:
    """Return the kept rows with their `split`, their `source`, and which `copy` of a pair each is.

    A row's source is its name in params.yaml, or else its file.
    """
    manifest = CorpusManifest.read(folder)
    declared = {source.name for source in manifest.sources}
    top_folders = {origin: origin.partition("/")[0] for origin in manifest.origins}
    sources = {origin: name for origin, name in top_folders.items() if name in declared}
    rows = pl.concat(
        read_rows(folder, name, pair).with_columns(split=pl.lit(name)) for name in SPLITS
    )
    rows = rows.select(*SIDES, "split", source=pl.col("origin").replace(sources))
    # Numbering copies is slow, so it is done only for the few rows that have any.
    repeated = rows.with_row_index().filter(pl.struct(SIDES).hash().is_duplicated())
    numbered = repeated.select("index", copy=pl.int_range(pl.len(), dtype=pl.UInt32).over(SIDES))
    zeros = pl.zeros(rows.height, pl.UInt32, eager=True)
    return rows.with_columns(copy=zeros.scatter(numbered["index"], numbered["copy"]))


def _count(rows: pl.DataFrame) -> ChangedRows:
    def by_split(rows: pl.DataFrame) -> dict[str, int]:
        return {split: int((rows["split"] == split).sum()) for split in SPLITS}

    sources = rows.sort("source").partition_by("source", as_dict=True)
    return ChangedRows(
        pairs=rows.height,
        by_split=by_split(rows),
        by_source={name: by_split(of_source) for (name,), of_source in sources.items()},
        examples=rows.select(SIDES).head(_EXAMPLES).rows(),
    )


def _count_reasons(removed: pl.DataFrame, new: Path | None, pair: Pair) -> dict[str, int]:
    """Count why the removed rows are not in the new corpus."""
    reasons = pl.Series([None] * removed.height, dtype=pl.String)
    if new:
        rejected = read_rows(new, "rejected", pair).sort("reason").unique(SIDES, keep="first")
        reasons = removed.join(rejected, SIDES, "left")["reason"]
    return dict(reasons.fill_null("no_longer_read").value_counts().sort(reasons.name).iter_rows())


def _find_models(change: CorpusChange, new: Path) -> list[ModelState]:
    """List the workspace's models of the pair, and nearby ones that either version trained."""
    workspace = find_workspace(new.resolve() if new.is_dir() else Path.cwd()) or Path.cwd()
    places = [workspace / MODELS, Path.cwd()]
    if new.is_dir():
        places.append(new.parent)
    codes = set(change["pair"].split("-"))
    versions = {change["old_version"]: "old", change["new_version"]: "new"}
    models = {}
    for place in places:
        is_workspaces = place == workspace / MODELS
        for path in place.glob(f"*/{MANIFEST}"):
            folder = path.parent.resolve()
            with suppress(JodiError):  # not a model
                manifest = ModelManifest.read(folder)
                version = manifest.corpus_version
                if is_workspaces and version not in versions:
                    version = _built_version(version, workspace / CORPORA, change["pair"])
                if codes <= set(manifest.languages) and (is_workspaces or version in versions):
                    models[folder] = ModelState(
                        model=os.path.relpath(folder),
                        trained_on=versions.get(version, "another"),
                        out_of_date=version != change["new_version"],
                    )
    return [models[folder] for folder in sorted(models)]


def _built_version(version: str, corpora: Path, pair: str) -> str:
    """Given a derived corpus's version, return that of the pair's built corpus behind it."""
    for path in corpora.glob(f"*/{MANIFEST}"):
        manifest = CorpusManifest.read(path.parent)
        if manifest.version == version:
            return manifest.derived_from.get(pair, version)
    return version
