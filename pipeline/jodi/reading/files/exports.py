"""Folders that programs wrote: Jodi's own exports and corpora, and `save_to_disk`'s."""

import json
import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from jodi.reading.files.file import File
from jodi.reading.parts import Use
from jodi.text.languages import Pair
from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError

# An export's pairs that have marks, if its format has no place for them.
MARKED_PAIRS = "marks.parquet"
# Whatever shares the new corpus has, each pair stays in the split that it was in.
_USES: dict[str, Use] = {"train": "training-only", "validation": "validation", "test": "test"}
_OF_A_CORPUS = (
    "rejected.parquet", "rejected_pieces.parquet", "review.parquet", "edited.parquet", "report.html"
)  # fmt: skip
# A local source's files are stored in one folder, with `_` in place of each `/`.
_OF_DATASETS = re.compile(r"(^|[/_])(dataset_(dict|infos?)\.json|cache-[0-9a-f]{16}[^/]*\.arrow)$")
_DATA_FILE = re.compile(r"(.*)data-\d+-of-\d+\.arrow")
_LARGEST_MANIFEST = 2**24


@dataclass(frozen=True)
class Exported:
    """What the folder around an exported split says of it."""

    use: Use
    marked_pairs: File | None


def without_metadata(files: list[File]) -> list[File]:
    """Leave out what the `datasets` library keeps beside its rows."""
    matches = (_DATA_FILE.fullmatch(file.name) for file in files)
    states = {f"{match[1]}state.json" for match in matches if match}
    return [f for f in files if f.name not in states and not _OF_DATASETS.search(f.name)]


def find_exported(files: list[File], pair: Pair) -> tuple[dict[File, Exported], list[File]]:
    """Find the folders that Jodi wrote, by their manifests.

    Return each file that holds a split of one, and the files that are no part of one.
    """
    exported: dict[File, Exported] = {}
    rest = {file.name: file for file in files}
    for file in files:
        if not file.name.endswith(MANIFEST) or not (manifest := _read_manifest(file)):
            continue
        rest.pop(file.name, None)  # a release has listed its models' manifests already
        folder = file.name.removesuffix(MANIFEST)
        if manifest["kind"] == "jodi-export":
            names = list(manifest.get("files", ()))
        elif manifest["kind"] == "jodi-corpus":
            names = [*(f"{split}.parquet" for split in _USES), *_OF_A_CORPUS]
        else:
            continue
        if manifest.get("pair") != pair.name:
            raise JodiError(
                f"{file.name} says that its folder holds {manifest.get('pair')}, not {pair.name}. "
                "Give it to that pair."
            )
        marked_pairs = rest.get(folder + MARKED_PAIRS) if MARKED_PAIRS in names else None
        for name in names:
            member = rest.pop(folder + name, None)
            if member and (use := _USES.get(PurePosixPath(name).stem)):
                exported[member] = Exported(use, marked_pairs)
    return exported, list(rest.values())


def _read_manifest(file: File) -> dict[str, Any]:
    """Return a file's content if it is one of Jodi's manifests, and else nothing."""
    content = file.read(_LARGEST_MANIFEST)
    try:
        manifest = json.loads(content) if b'"jodi-' in content else {}
    except (ValueError, RecursionError):
        return {}
    is_jodis = isinstance(manifest, dict) and str(manifest.get("kind")).startswith("jodi-")
    return manifest if is_jodis else {}
