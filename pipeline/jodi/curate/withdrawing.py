"""`jodi withdraw`: take a contributor's rows out of everything that is built from now on."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

import polars as pl

from jodi.config.layout import CONTRIBUTIONS, LOCAL, RELEASES, WITHDRAWN
from jodi.corpus.row_names import possible_names
from jodi.corpus.steps.cleaning import clean
from jodi.corpus.steps.privacy import mask_path
from jodi.curate.corpus_rows import read_corpus_rows
from jodi.curate.decision_log import DecisionLog
from jodi.curate.withdrawn import record_withdrawn
from jodi.curate.workspace_pair import WorkspacePair
from jodi.reading.files import find_files
from jodi.reading.files.archives import is_data
from jodi.sources.contributors import CONTRIBUTOR_FILE, find_contributors, same_name
from jodi.sources.documents import FOLDER, read_contributions
from jodi.text.languages import SIDES, Pair
from jodi.text.spelling import with_folders_spellings
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest


def withdraw(name: str, places: Sequence[WorkspacePair]) -> str:
    """Withdraw a contributor, or a file that was put among the contributions, from these pairs.

    Return what to tell the user.
    """
    found = [(place, paths) for place in places if (paths := _paths_of(name, place))]
    if not found:
        names = sorted({each for place in places for each, _ in _withdrawable(place)})
        choice = f"Choose from: {', '.join(names)}." if names else "Nobody has contributed yet."
        raise JodiError(f"There is no contributor {name!r}. {choice}")
    said = []
    for place, paths in found:
        with place.locked():
            said += _withdraw_from(place, paths)
    root = places[0].root
    releases = [
        f"{path.parent.name} {path.stem}"
        for place, _ in found
        for path in sorted((root / RELEASES / place.pair.name).glob("*.json"))
    ]
    return "\n".join(
        [
            *said,
            "Now run `dvc repro`, and commit. The corpora, and those derived from them, lose these "
            "rows, and every model that learnt from them starts afresh.",
            "This does not reach:",
            "  - git's history, and other people's clones",
            "  - DVC's cache and remotes, which keep the earlier corpora and models",
            f"  - earlier releases{' (' + ', '.join(releases) + ')' if releases else ''}, exports, "
            "and corpora or models made without `dvc repro`",
            "docs/maintaining.md in Jodi's manual says how to purge the first two.",
        ]
    )


def _withdrawable(place: WorkspacePair) -> list[tuple[str, Path]]:
    """List each contributor's folder and each other file or folder, with the name it goes by."""
    named = [(each.name, each.folder) for each in find_contributors(place.contributions)]
    for path in sorted(place.contributions.glob("*")):
        if is_data(path.name) and path.name != FOLDER and not (path / CONTRIBUTOR_FILE).exists():
            named.append((path.name if path.is_dir() else path.stem, path))
    return named


def _paths_of(name: str, place: WorkspacePair) -> list[Path]:
    return [
        path for each, path in _withdrawable(place) if same_name(each, name) or path.name == name
    ]


def _withdraw_from(place: WorkspacePair, paths: list[Path]) -> list[str]:
    """The files go last, so that the command can be run again if it is stopped."""
    pair = with_folders_spellings(place.pair, [place.contributions])
    log = DecisionLog(place)
    theirs, others = _rows_in_corpus(place, paths, log)
    read = _rows_in_files(paths, place.pair)
    names = {*theirs["row"], *possible_names(read.with_row_index(), pair)["row"]}
    names -= set(others["row"])  # another source has the same pair, and its decision stands
    edits = [(each.english, each.other) for each in log.history if each.row in names and each.other]
    edited = pl.DataFrame(edits, dict.fromkeys(SIDES, pl.String), orient="row")
    sentences = pl.concat([theirs.select(SIDES), read.select(SIDES), edited])
    record_withdrawn(place.root / WITHDRAWN, sentences, others.drop_nulls("split"), pair)
    forgotten = log.forget(names)
    said = [f"{pair.name}: withdrew {read.height:,} rows, and {forgotten:,} decisions about them."]
    return said + [f"  {_remove(path, place.root)}" for path in paths]


def _rows_in_corpus(
    place: WorkspacePair, paths: list[Path], log: DecisionLog
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the built corpus's rows from these paths, and its other rows."""
    if not CorpusManifest.is_in(place.corpus):
        nothing = pl.DataFrame(schema=dict.fromkeys((*SIDES, "row", "split"), pl.String))
        return nothing, nothing
    rows = read_corpus_rows(place.corpus, log.latest)
    names = [mask_path(f"{CONTRIBUTIONS.name}/{path.name}") for path in paths]
    # The origin of a sheet has its file as a folder, and that of x.en with x.hi is x.{en,hi}.
    starts = [f"{name}/" for name in names] + [f"{name.rpartition('.')[0]}.{{" for name in names]
    origin = pl.col("origin")
    # Whoever has withdrawn since the last build no longer vouches for a row.
    present = {contributor.source for contributor in find_contributors(place.contributions)}
    listed = (s.name for s in CorpusManifest.read(place.corpus).sources if s.is_contributor)
    starts += [f"{source}/" for source in listed if source not in present]
    is_theirs = pl.any_horizontal(origin.is_in(names), *map(origin.str.starts_with, starts))
    return rows.filter(is_theirs), rows.filter(~is_theirs)


def _rows_in_files(paths: list[Path], pair: Pair) -> pl.DataFrame:
    """Read the rows as they are now, which a corpus may not have yet. A broken file has none."""

    def ignore(name: str, error: JodiError) -> None:
        pass

    parts = read_contributions(find_files(paths, refuse=ignore), paths, pair, refuse=ignore)
    parts = [replace(part, mask_personal=True) for part in parts]
    if not parts:
        return pl.DataFrame(schema=dict.fromkeys(SIDES, pl.String))
    return clean(parts, pair, []).select(SIDES)


def _remove(path: Path, root: Path) -> str:
    """Delete Jodi's own copies. A file that someone put there may be the only one, and is moved."""
    shown = path.relative_to(root)
    if not (path / CONTRIBUTOR_FILE).exists():
        (root / LOCAL).mkdir(exist_ok=True)
        aside = Path(mkdtemp(prefix="withdrawn-", dir=root / LOCAL))
        shutil.move(path, aside)
        return f"Moved {shown} to {aside.relative_to(root)}, which git ignores. Delete it there."
    if path.is_symlink():
        path.unlink()
    else:
        # Its contributor.yaml goes last, or what is left would be nobody's.
        for entry in sorted(path.iterdir(), key=lambda entry: entry.name == CONTRIBUTOR_FILE):
            (shutil.rmtree if entry.is_dir() and not entry.is_symlink() else os.unlink)(entry)
        path.rmdir()
    return f"Deleted {shown}."
