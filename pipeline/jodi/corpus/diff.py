"""`jodi diff`: what changed between two versions of a corpus, and which models it outdates."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl

from jodi.config.layout import CORPORA, MODELS, find_workspace
from jodi.corpus.revisions import find_corpora
from jodi.corpus.splits import SPLITS
from jodi.corpus.store import only_pair, read_rows
from jodi.text.languages import SIDES, Pair
from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.model import ModelManifest

_EXAMPLES = 3
_ROW = [*SIDES, "copy"]  # a benchmark may have a pair twice


def diff_corpora(old: str, new: str, pair: str | None = None) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as scratch:
        # Beside a single corpus, only its pair is of interest.
        for place in (new, old):
            if pair is None and Path(place, MANIFEST).exists():
                pair = CorpusManifest.read(Path(place)).pair
        before = find_corpora(old, pair, Path(scratch, "old"))
        after = find_corpora(new, pair, Path(scratch, "new"))
        if pair and not (before and after):
            raise JodiError(f"{new if before else old} has no {pair} corpus to compare.")
        changes = [_compare(before.get(n), after.get(n)) for n in sorted(before.keys() | after)]
    return [{**change, "models": _models(change, Path(new))} for change in changes]


def _compare(old: Path | None, new: Path | None) -> dict[str, Any]:
    manifests = [CorpusManifest.read(folder) if folder else None for folder in (old, new)]
    pair, *_ = (only_pair(folder) for folder in (old, new) if folder)
    tables = [_rows(f, m, pair) for f, m in zip((old, new), manifests, strict=True) if f and m]
    before, after = (tables[0] if old else tables[0][:0]), (tables[-1] if new else tables[0][:0])
    removed = before.join(after, _ROW, "anti", maintain_order="left")
    moved = after.join(before.select(*_ROW, was="split"), _ROW, maintain_order="left")
    moved = moved.filter(pl.col("split") != pl.col("was"))
    reasons = pl.Series([None] * removed.height, dtype=pl.String)
    if new:
        rejected = read_rows(new, "rejected", pair).sort("reason").unique(SIDES, keep="first")
        reasons = removed.join(rejected, SIDES, "left")["reason"]
    by_reason = reasons.fill_null("no_longer_read").value_counts().sort(reasons.name)
    return {
        "pair": pair.name,
        "old_version": manifests[0].version if manifests[0] else None,
        "new_version": manifests[1].version if manifests[1] else None,
        "added": _tally(after.join(before, _ROW, "anti", maintain_order="left")),
        "removed": {**_tally(removed), "by_reason": dict(by_reason.iter_rows())},
        "moved": _tally(moved),
    }


def _rows(folder: Path, manifest: CorpusManifest, pair: Pair) -> pl.DataFrame:
    """A row's source is its name in params.yaml, or else its file."""
    declared = {source.name for source in manifest.sources}
    heads = {origin: origin.partition("/")[0] for origin in manifest.origins}
    sources = {origin: head for origin, head in heads.items() if head in declared}
    rows = pl.concat(read_rows(folder, s, pair).with_columns(split=pl.lit(s)) for s in SPLITS)
    repeated = pl.struct(SIDES).hash().is_duplicated()
    rows = rows.select(*SIDES, "split", source=pl.col("origin").replace(sources), repeated=repeated)
    copies = rows.with_row_index().filter("repeated")
    copies = copies.select("index", copy=pl.int_range(pl.len(), dtype=pl.UInt32).over(SIDES))
    first = pl.zeros(rows.height, pl.UInt32, eager=True)
    return rows.with_columns(copy=first.scatter(copies["index"], copies["copy"]))


def _tally(rows: pl.DataFrame) -> dict[str, Any]:
    def by_split(rows: pl.DataFrame) -> dict[str, int]:
        return {split: int((rows["split"] == split).sum()) for split in SPLITS}

    sources = rows.sort("source").partition_by("source", as_dict=True)
    return {
        "pairs": rows.height,
        "by_split": by_split(rows),
        "by_source": {name: by_split(own) for (name,), own in sources.items()},
        "examples": rows.select(SIDES).head(_EXAMPLES).rows(),
    }


def _models(change: dict[str, Any], new: Path) -> list[dict[str, Any]]:
    """The pair's models in the workspace, and any here or beside NEW that came from OLD or NEW."""
    workspace = find_workspace(new.resolve() if new.is_dir() else Path.cwd())
    own = (workspace or Path.cwd()) / MODELS
    versions = {change["old_version"]: "old", change["new_version"]: "new"}
    models = {}
    for place in (own, Path.cwd(), *([new.parent] if new.is_dir() else [])):
        for folder in (path.parent.resolve() for path in place.glob(f"*/{MANIFEST}")):
            with suppress(JodiError):  # not a model
                manifest = ModelManifest.read(folder)
                version = manifest.corpus_version
                if place == own and version not in versions:
                    version = _built_version(version, own.with_name(CORPORA.name), change["pair"])
                if set(change["pair"].split("-")) <= set(manifest.languages) and (
                    place == own or version in versions
                ):
                    models[folder] = {
                        "model": os.path.relpath(folder),
                        "trained_on": versions.get(version, "another"),
                        "out_of_date": version != change["new_version"],
                    }
    return [models[folder] for folder in sorted(models)]


def _built_version(version: str, corpora: Path, pair: str) -> str:
    """For a model of a derived corpus, the version of the pair's corpus behind it."""
    for path in corpora.glob(f"*/{MANIFEST}"):
        manifest = CorpusManifest.read(path.parent)
        if manifest.version == version:
            return manifest.derived_from.get(pair, version)
    return version


def describe_diff(changes: list[dict[str, Any]]) -> str:
    return "\n\n".join("\n".join(_describe(change)) for change in changes)


def _describe(change: dict[str, Any]) -> list[str]:
    old, new = ((change[key] or "none")[:12] for key in ("old_version", "new_version"))
    if old == new:
        lines = [f"{change['pair']}: no change, version {new}"]
    else:
        lines = [f"{change['pair']}: version {old} -> {new}"]
        for kind, sign in (("added", "+"), ("removed", "-"), ("moved", ">")):
            tally = change[kind]
            if tally["pairs"] or kind != "moved":
                lines.append(f"  {kind} {tally['pairs']:,}{_list(tally['by_split'])}")
            lines += [f"    {name}{_list(counts)}" for name, counts in tally["by_source"].items()]
            if tally.get("by_reason"):
                lines.append(f"    why{_list(tally['by_reason'])}")
            lines += [
                f"    {sign} {first[:60]} | {second[:60]}" for first, second in tally["examples"]
            ]
    for model in change["models"]:
        trained_on = {"old": "the old version", "another": "another version"}.get(
            model["trained_on"]
        )
        state = f"out of date, trained on {trained_on}" if model["out_of_date"] else "up to date"
        lines.append(f"  model {model['model']}: {state}")
    return lines


def _list(counts: dict[str, int]) -> str:
    listed = ", ".join(f"{name} {count:,}" for name, count in counts.items() if count)
    return f": {listed}" if listed else ""
