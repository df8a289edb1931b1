"""A corpus's splits in another format, with a card that gives their licences and credit."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from jodi.corpus.report.card_files import is_card
from jodi.corpus.report.cards import write_short_card
from jodi.corpus.store import only_pair, with_marks, write_table
from jodi.export.workbook import MOST_SHEET_ROWS
from jodi.export.writers import WITH_MARKS, WRITERS
from jodi.reading.files.exports import MARKED_PAIRS
from jodi.reading.frames import compact_copy, prefetched
from jodi_formats.artifacts import hash_file, replacing
from jodi_formats.corpus import SYNTHETIC, read_batches
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.corpus_export import CorpusExportManifest


def export_corpus(corpus: Path, out: Path, form: str) -> CorpusExportManifest:
    """Write each split that has rows in the format `form`, and return the new manifest.

    An earlier export in `out` is replaced, unless one of its files was edited.
    """
    if form not in WRITERS:
        raise JodiError(f"A corpus has no format {form!r}. Choose from {', '.join(WRITERS)}.")
    manifest = CorpusManifest.read(corpus)
    pair = only_pair(corpus)
    kept = {split: count for split, count in manifest.sizes.items() if count}
    if form == "xlsx" and max(kept.values()) > MOST_SHEET_ROWS:
        raise JodiError(f"A sheet holds {MOST_SHEET_ROWS:,} pairs, and {corpus} has more. Use tsv.")
    listed = CorpusExportManifest.read(out).files if CorpusExportManifest.is_in(out) else {}
    # An edited card does not stop an export: it stays, beside the new one.
    earlier = {name: digest for name, digest in listed.items() if not is_card(name)}
    _check_unedited(out, earlier)
    with replacing(out, CorpusExportManifest, optional_files=list(earlier)) as folder:
        marked: list[pl.DataFrame] = []
        for split in kept:
            frames: Iterator[pl.DataFrame] = map(pl.DataFrame, read_batches(corpus, split))
            if form not in WITH_MARKS:
                frames = _noting_marked(frames, marked)
            WRITERS[form](prefetched(frames), pair, folder / split)
        if marked:
            write_table(marked, folder / MARKED_PAIRS)
        # A new file must not take the place of one that the user put there.
        for path in sorted(folder.iterdir()):
            if path.name not in earlier and (out / path.name).exists():
                raise JodiError(f"{out / path.name} is not this export's. Choose another --out.")
        write_short_card(folder, out, manifest, form)
        files = {path.name: hash_file(path) for path in sorted(folder.iterdir())}
        exported = CorpusExportManifest(
            pair=pair.name, corpus_version=manifest.version, format=form, files=files
        )
        exported.write(folder)
        return exported


def _noting_marked(
    frames: Iterator[pl.DataFrame], marked: list[pl.DataFrame]
) -> Iterator[pl.DataFrame]:
    """Yield the frames, and add their pieces of cut rows and their synthetic rows to `marked`."""
    for rows in frames:
        is_marked = with_marks(rows).select(pl.col(SYNTHETIC) | (pl.col("unit") != "row"))
        if (chosen := rows.filter(is_marked.to_series())).height:
            marked.append(compact_copy(chosen))
        yield rows


def _check_unedited(out: Path, files: dict[str, str]) -> None:
    """Refuse to replace a file that has changed, since exports are made to be worked on."""
    for name, digest in files.items():
        if (out / name).exists() and hash_file(out / name) != digest:
            raise JodiError(
                f"{out / name} was edited since it was exported, so it was left alone. "
                "Choose another --out."
            )
