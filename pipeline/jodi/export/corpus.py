"""A corpus's splits in another format, with a card that gives their licences and credit."""

from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl

from jodi.corpus.report.card_files import is_card
from jodi.corpus.report.cards import Released, write_short_card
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

_CHECKSUMS = "SHA256SUMS"


def export_corpus(
    corpus: Path,
    out: Path,
    form: str,
    released: Released | None = None,
    write_more: Callable[[Path], None] | None = None,
) -> CorpusExportManifest:
    """Write each split that has rows in the format `form`, and return the new manifest.

    An earlier export in `out` is replaced, unless one of its files was edited. A release also has
    checksums, and the files that `write_more` puts into the new folder.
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
    on_top = [name.partition("/")[0] for name in earlier]
    with replacing(out, CorpusExportManifest, optional_files=on_top) as folder:
        marked: list[pl.DataFrame] = []
        for split in kept:
            frames: Iterator[pl.DataFrame] = map(pl.DataFrame, read_batches(corpus, split))
            if form not in WITH_MARKS:
                frames = _noting_marked(frames, marked)
            WRITERS[form](prefetched(frames), pair, folder / split)
        if marked:
            write_table(marked, folder / MARKED_PAIRS)
        if write_more:
            write_more(folder)
        # A new file must not take the place of one that the user put there.
        for path in sorted(folder.iterdir()):
            if path.name not in on_top and (out / path.name).exists():
                raise JodiError(f"{out / path.name} is not this export's. Choose another --out.")
        write_short_card(folder, out, manifest, form, released)
        files = _hash_files(folder)
        if released:
            # A card is there to be edited.
            sums = [f"{digest}  {name}\n" for name, digest in files.items() if not is_card(name)]
            (folder / _CHECKSUMS).write_bytes("".join(sums).encode())
            files[_CHECKSUMS] = hash_file(folder / _CHECKSUMS)
        exported = CorpusExportManifest(
            pair=pair.name, corpus_version=manifest.version, format=form, files=files
        )
        exported.write(folder)
        return exported


def _hash_files(folder: Path) -> dict[str, str]:
    paths = filter(Path.is_file, sorted(folder.rglob("*")))
    return {path.relative_to(folder).as_posix(): hash_file(path) for path in paths}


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
    for folder in {name.partition("/")[0] for name in files if "/" in name}:
        for name in _hash_files(out / folder):  # it is replaced whole
            if f"{folder}/{name}" not in files:
                raise JodiError(
                    f"{out / folder / name} is not this export's. Choose another --out."
                )
    for name, digest in files.items():
        if (out / name).exists() and hash_file(out / name) != digest:
            raise JodiError(
                f"{out / name} was edited since it was exported, so it was left alone. "
                "Choose another --out."
            )
