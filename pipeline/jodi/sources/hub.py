"""Data sets on the Hugging Face hub, IIT Bombay's among them."""

import re
from fnmatch import fnmatchcase
from urllib.parse import quote

from pydantic import Field

from jodi.reading.files import File
from jodi.reading.inputs import read_parts
from jodi.reading.parts import Part, Use
from jodi.sources.base import AnyFormat, RemoteSource, file_names
from jodi.sources.download.client import Client, DownloadError
from jodi.sources.download.content import RemoteFile
from jodi.sources.download.hub import HUB
from jodi.text.languages import Pair
from jodi_formats.errors import JodiError

_IITB = "cfilt/iitb-english-hindi"
_TERMS = {
    _IITB: {
        "licence": "CC BY-NC 4.0",
        "credit": "CFILT, IIT Bombay",
        "citation": "Kunchukuttan, Mehta and Bhattacharyya. "
        "The IIT Bombay English-Hindi Parallel Corpus. LREC 2018.",
    },
    "ai4bharat/samanantar": {"licence": "CC BY-NC 4.0", "credit": "AI4Bharat"},
}


class Hub(RemoteSource, AnyFormat):
    """A data set on the Hugging Face hub."""

    dataset: str = Field(
        pattern=r"^[\w.-]+(/[\w.-]+)?$",
        description="The data set's name, such as `festvox/cmu_hinglish_dog`.",
    )
    revision: str = Field("main", description="The branch, tag or commit to download.")
    files: tuple[str, ...] = Field(
        min_length=1,
        description="The paths of the files in the data set. A `*` matches several, and makes "
        "Jodi ask the hub for the list.",
    )

    def usual_terms(self) -> dict[str, str]:
        """Return the terms of a data set that Jodi knows."""
        return _TERMS.get(self.dataset, {})

    def remote_files(self, pair: Pair, client: Client) -> list[RemoteFile]:
        """Name the listed files. Only a pattern makes it ask the hub which there are."""
        patterned = any("*" in path for path in self.files)
        paths = self._matching(client) if patterned else list(self.files)
        return _hub_files(self.dataset, self.revision, paths)

    def _matching(self, client: Client) -> list[str]:
        url = f"{HUB}/api/datasets/{self.dataset}/revision/{quote(self.revision, safe='')}"
        try:
            listed = [entry["rfilename"] for entry in client.json(url)["siblings"]]
        except (DownloadError, LookupError, TypeError) as error:
            raise JodiError(
                f"Cannot list the files of {self.dataset} ({error}). Name them without `*`, "
                "or run `hf auth login` if the data set is private."
            ) from None
        paths: set[str] = set()
        for pattern in self.files:
            matching = {path for path in listed if fnmatchcase(path, pattern)}
            if not matching:
                raise JodiError(f"{self.dataset} has no file that matches {pattern}.")
            paths |= matching
        return sorted(paths)


class IitBombay(RemoteSource):
    """The English-Hindi corpus, with its official validation and test sets as benchmarks."""

    pair: str = Field(pattern="^en-hi$", description="This must be `en-hi`.")
    revision: str = Field(
        "321516f50bdcc1214fa75164c545478976ed84bd",
        description="The commit to download from the Hugging Face hub.",
    )

    def usual_terms(self) -> dict[str, str]:
        """Return the terms that its makers state."""
        return _TERMS[_IITB]

    def remote_files(self, pair: Pair, client: Client) -> list[RemoteFile]:
        """Name the file of each split."""
        paths = [f"data/{split}-00000-of-00001.parquet" for split in self._uses()]
        return _hub_files(_IITB, self.revision, paths)

    def parts(self, files: list[File], pair: Pair) -> list[Part]:
        """Read each split with its own use."""
        parts = []
        for split, use in self._uses().items():
            parts += read_parts([file for file in files if f"/{split}-0" in file.name], pair, use)
        return parts

    def _uses(self) -> dict[str, Use]:
        return {"train": self.use, "validation": "validation", "test": "test"}


def _hub_files(dataset: str, revision: str, paths: list[str]) -> list[RemoteFile]:
    base = f"{HUB}/datasets/{dataset}/resolve/{quote(revision, safe='')}"
    is_commit = re.fullmatch("[0-9a-f]{40}", revision) is not None
    return [
        RemoteFile(name, f"{base}/{quote(path)}", versioned=is_commit)
        for name, path in zip(file_names(paths), paths, strict=True)
    ]
