"""What stops a release: a corpus that is out of date, and personal data that is ours to mask."""

from contextlib import chdir
from pathlib import Path
from typing import Any

import polars as pl

from jodi.config.settings import PARAMS, read_section
from jodi.corpus.splits import SPLITS
from jodi.corpus.steps.privacy import mask_rows
from jodi.corpus.store import only_pair, read_rows
from jodi.curate.workspace_pair import WorkspacePair
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest


def check_current(place: WorkspacePair) -> Path:
    """Refuse a corpus that `dvc repro` would build again. Return the folder of DVC's cache."""
    from dvc.exceptions import DvcException  # DVC takes a second to import
    from dvc.repo import Repo

    stage = f"corpus@{place.pair.name}"
    try:
        with chdir(place.root), Repo() as repository:
            status = repository.status([stage], with_deps=True)
            cache = Path(repository.cache.local.path)
    except DvcException as error:
        raise JodiError(f"DVC cannot tell whether the corpus is up to date: {error}") from None
    if status:
        changed = ", ".join(sorted(_changed_paths(status))) or "its command"
        raise JodiError(
            f"The {place.pair.name} corpus is stale: DVC finds a change in {changed}. "
            f"Run `dvc repro {stage}`, and then release it."
        )
    return cache


def _changed_paths(status: dict[str, list[Any]]) -> set[str]:
    changes = (change for stage in status.values() for change in stage if isinstance(change, dict))
    return {path for change in changes for paths in change.values() for path in paths}


def count_personal_data(corpus: Path) -> dict[str, int]:
    """Return how many rows of each download have personal data, and refuse any other such row."""
    manifest, pair = CorpusManifest.read(corpus), only_pair(corpus)
    found = pl.concat(
        mask_rows(read_rows(corpus, split, pair), pl.lit(True)).filter("masked")["origin", "line"]
        for split in SPLITS
    )
    local = read_section("local_sources")
    downloads = {
        name: origin.source
        for name, origin in manifest.origins.items()
        if not origin.is_contributed and origin.source not in local
    }
    is_downloaded = pl.col("origin").is_in(list(downloads))
    if (ours := found.filter(~is_downloaded).sort("origin", "line")).height:
        origin, line = ours.row(0)
        raise JodiError(
            f"{ours.height:,} contributed or local rows have a phone number, an e-mail address or "
            f"a handle, such as {origin}, line {line}. Take `mask_personal: false` out of "
            f"{PARAMS}, or drop those rows in `jodi review`. Then run `dvc repro`."
        )
    sources = found["origin"].replace(downloads)
    return dict(sources.value_counts().sort("origin").iter_rows())
