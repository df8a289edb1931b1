"""One pair of a workspace: where its files are, and the settings that its next build will have."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock

from jodi.config.layout import CONTRIBUTIONS, CORPORA, LOCKS, enclosing_workspace
from jodi.config.settings import PARAMS, read_entry, read_section
from jodi.corpus.settings import CorpusSettings
from jodi.text.languages import Pair, find_pair
from jodi_formats.errors import JodiError


@dataclass(frozen=True)
class WorkspacePair:
    """An entry under `pairs`, in the workspace at `root`."""

    root: Path
    pair: Pair  # without its spelling map
    settings: CorpusSettings

    @classmethod
    def find(cls, name: str, command: str) -> Self:
        """Return a pair of the workspace around the current folder, which `command` needs."""
        root = enclosing_workspace(command)
        pair = find_pair(name)
        settings = CorpusSettings.parse(read_entry("pairs", name), f"{PARAMS}, pairs.{name}")
        return cls(root, pair, settings)

    @classmethod
    def find_all(cls, name: str | None, command: str) -> list[Self]:
        """Return the pair that is named, or else all of the workspace's."""
        enclosing_workspace(command)
        names = [name] if name else list(read_section("pairs"))
        if not names:
            raise JodiError(f"{PARAMS} has no entry under `pairs`. Add one, such as `en-hi: {{}}`.")
        return [cls.find(each, command) for each in names]

    @property
    def contributions(self) -> Path:
        """The folder of its contributions, decisions and spelling map."""
        return self.root / CONTRIBUTIONS / self.pair.name

    @property
    def corpus(self) -> Path:
        """The folder of its built corpus."""
        return self.root / CORPORA / self.pair.name

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other threads and processes from changing the contributions meanwhile."""
        self.contributions.mkdir(parents=True, exist_ok=True)
        with FileLock(self.root / LOCKS / self.pair.name):
            yield
