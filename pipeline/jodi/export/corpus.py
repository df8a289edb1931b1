"""A corpus's splits in another format, with a card that gives their licences and credit."""

from pathlib import Path
from typing import Any

import polars as pl

from jodi.corpus.combine import terms_of
from jodi.corpus.report.card_files import is_card
from jodi.corpus.report.cards import write_short_card
from jodi.corpus.store import only_pair
from jodi.export.writers import MOST_SHEET_ROWS, WRITERS
from jodi.sources.download.cache import sha256_of
from jodi_formats.artifacts import is_artifact, read_manifest, replacing, write_manifest
from jodi_formats.corpus import read_batches
from jodi_formats.errors import JodiError


def export_corpus(corpus: Path, out: Path, form: str) -> dict[str, Any]:
    if form not in WRITERS:
        raise JodiError(f"A corpus has no format {form!r}. Choose from {', '.join(WRITERS)}.")
    manifest, pair = read_manifest(corpus, "corpus"), only_pair(corpus)
    kept = {split: count for split, count in manifest["kept"].items() if count}
    if form == "xlsx" and max(kept.values()) > MOST_SHEET_ROWS:
        raise JodiError(f"A sheet holds {MOST_SHEET_ROWS:,} pairs, and {corpus} has more. Use tsv.")
    listed = read_manifest(out, "export")["files"] if is_artifact(out, "export") else {}
    # An edited card does not stop an export: it stays, beside the new one.
    earlier = {name: digest for name, digest in listed.items() if not is_card(name)}
    _check_unedited(out, earlier)
    with replacing(out, "export", own=list(earlier)) as folder:
        for split in kept:
            WRITERS[form](map(pl.DataFrame, read_batches(corpus, split)), pair, folder / split)
        for path in sorted(folder.iterdir()):
            if path.name not in earlier and (out / path.name).exists():
                raise JodiError(f"{out / path.name} is not this export's. Choose another --out.")
        write_short_card(folder, out, manifest, terms_of(manifest), form)
        files = {path.name: sha256_of(path) for path in sorted(folder.iterdir())}
        about = {"pair": pair.name, "corpus_version": manifest["version"], "format": form}
        return write_manifest(folder, "export", {**about, "files": files})


def _check_unedited(out: Path, files: dict[str, str]) -> None:
    """Exports are made to be worked on."""
    for name, digest in files.items():
        if (out / name).exists() and sha256_of(out / name) != digest:
            raise JodiError(
                f"{out / name} was edited since it was exported, so it was left alone. "
                "Choose another --out."
            )
