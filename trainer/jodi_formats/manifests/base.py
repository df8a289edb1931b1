"""Read and write an artifact's manifest.json."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

from jodi_formats.artifacts import MANIFEST, write_json
from jodi_formats.errors import JodiError
from jodi_formats.manifests.records import from_json, to_json


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """What an artifact's folder says about itself. Each kind of artifact has a subclass."""

    kind: ClassVar[str]  # such as "corpus"
    newest_format: ClassVar[int]  # the format version that this Jodi writes

    @classmethod
    def is_in(cls, folder: Path) -> bool:
        """Tell whether a folder holds an artifact of this kind."""
        return _stored(folder).get("kind") == f"jodi-{cls.kind}"

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Return a folder's manifest, which any release up to this one may have written."""
        stored = _stored(folder)
        if stored.get("kind") != f"jodi-{cls.kind}":
            raise JodiError(
                f"{folder} is not a Jodi {cls.kind}: it has no {cls.kind}'s {MANIFEST}. "
                "Check the path, or make it with `dvc repro` or fetch it with `dvc pull`."
            )
        try:
            if stored["format_version"] > cls.newest_format:
                raise JodiError(
                    f"{folder} has format version {stored['format_version']}, and this Jodi reads "
                    f"up to {cls.newest_format}. Upgrade Jodi."
                )
            return from_json(cls, cls.migrate(stored))
        except (KeyError, TypeError):
            raise JodiError(f"{folder / MANIFEST} is damaged. Make or fetch it again.") from None

    @classmethod
    def migrate(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """Fill in what an earlier format lacks, where a field's default will not do."""
        return stored

    def as_json(self) -> dict[str, Any]:
        """Return the content of its manifest.json."""
        return {"kind": f"jodi-{self.kind}", "format_version": self.newest_format, **to_json(self)}

    def write(self, folder: Path) -> None:
        """Write it into a folder, in the newest format."""
        write_json(folder / MANIFEST, self.as_json())


def _stored(folder: Path) -> dict[str, Any]:
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}
    return stored if isinstance(stored, dict) else {}
