"""Contributors: a folder among a pair's contributions that says whose its files are."""

from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import Field

from jodi.config.settings import Settings, read_yaml
from jodi.reading.files import data_paths
from jodi.reading.parts import Part
from jodi.text.personal import mask
from jodi_formats.artifacts import hash_file
from jodi_formats.manifests.corpus import CONTRIBUTIONS, SourceRecord
from jodi_formats.manifests.download import SourceFile

CONTRIBUTOR_FILE = "contributor.yaml"


class ContributorSettings(Settings):
    """What contributor.yaml holds."""

    name: str = Field(min_length=1, description="The name to credit the contributor by.")
    licence: str = Field(min_length=1, description="The licence of the files in this folder.")


@dataclass(frozen=True)
class Contributor:
    """One person's or group's files under one licence."""

    folder: Path
    name: str
    licence: str

    @property
    def source(self) -> str:
        """The name under which a corpus counts their rows."""
        return f"{CONTRIBUTIONS}/{mask(self.folder.name)[0]}"

    def record(self) -> SourceRecord:
        """Return their terms and files, for a manifest."""
        files = [
            SourceFile(name=mask(path.name)[0], sha256=hash_file(path))
            for path in data_paths([self.folder])
        ]
        credit = mask(self.name)[0]
        return SourceRecord(name=self.source, licence=self.licence, credit=credit, files=files)


def same_name(first: str, second: str) -> bool:
    """Tell whether two names differ at most in their capitals and spaces."""
    return first.casefold().split() == second.casefold().split()


def find_contributors(contributions: Path) -> list[Contributor]:
    """List the contributors who have a folder in one pair's folder of contributions."""
    contributors = []
    for path in sorted(contributions.glob(f"*/{CONTRIBUTOR_FILE}")):
        stated = ContributorSettings.parse(read_yaml(path), str(path))
        contributors.append(Contributor(path.parent, stated.name, stated.licence))
    return contributors


def credit_parts(
    parts: list[Part], contributions: Path, prefix: str
) -> tuple[list[Part], list[SourceRecord]]:
    """Give the parts in contributors' folders to them, and return those contributors' records.

    An origin is `prefix` and a file's path within `contributions`.
    """
    records = []
    for contributor in find_contributors(contributions):
        folder = f"{prefix}{contributor.folder.name}/"
        if any(part.origin.startswith(folder) for part in parts):
            records.append(contributor.record())
        parts = [
            replace(part, source=contributor.source) if part.origin.startswith(folder) else part
            for part in parts
        ]
    return parts, records
