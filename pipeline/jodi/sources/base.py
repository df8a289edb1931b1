"""What all sources share."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from typing import Annotated, Any

import polars as pl
from pydantic import Field, StringConstraints

from jodi.config.settings import PARAMS, read_section
from jodi.reading.columns import Columns
from jodi.reading.files import File
from jodi.reading.inputs import read_parts
from jodi.reading.parts import Part, Use
from jodi.sources.download.cache import RemoteFile
from jodi.sources.download.client import Client
from jodi.sources.options import SourceOptions
from jodi.text.languages import Language, Pair
from jodi_formats.errors import JodiError

_UNSAFE = re.compile(r'[\\:*?"<>|\x00-\x1f]')
_Digest = Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{64}$", to_lower=True)]


class Source(SourceOptions):
    """A named source of sentence pairs for one corpus."""

    pair: str = Field(description="The language pair whose corpus gets the rows.")
    use: Use = Field(
        "split",
        description="Where the rows go. `split` shares them among all three splits. `validation` "
        "or `test` makes them a benchmark, which is kept whole.",
    )

    @abstractmethod
    def parts(self, files: list[File], pair: Pair) -> list[Part]: ...

    def read(self, name: str, files: list[File], pair: Pair) -> list[Part]:
        """The parts of the source called `name`. If a file is refused, the remedy is added."""

        @contextmanager
        def advising() -> Iterator[None]:
            try:
                yield
            except JodiError as error:
                raise JodiError(f"{error} {self.remedy(name)}") from None

        def later(part: Part) -> Iterator[pl.DataFrame]:
            with advising():
                yield from part.later()

        with advising():
            parts = self.apply(self.parts(files, pair), name)
        return [replace(part, later=partial(later, part)) for part in parts]

    def remedy(self, name: str) -> str:
        """What to do when its content is faulty."""
        return f"Check its files, and its settings in {PARAMS}. {how_to_leave_out(name)}"


class AnyFormat(Source):
    """A source whose files may be in any format that Jodi reads."""

    columns: Columns | None = Field(
        None,
        description="The English column and then the other language's, each by its heading or its "
        "number.",
    )
    members: tuple[str, ...] = Field(
        (), description="Patterns that pick files out of an archive, such as `[test.*]`."
    )

    def parts(self, files: list[File], pair: Pair) -> list[Part]:
        chosen = {} if self.members else {file.name: file for file in files}
        for pattern in self.members:
            found = {file.name: file for file in files if fnmatchcase(file.name, f"*/{pattern}")}
            if not found:
                names = ", ".join(file.name for file in files[:10])
                raise JodiError(f"No file matches {pattern!r} in `members`. There are: {names}.")
            chosen |= found
        return read_parts(list(chosen.values()), pair, self.use, self.columns)


class RemoteSource(Source):
    """An entry under `sources`: files that Jodi downloads."""

    type: str = Field(description="The kind of source, which decides its other settings.")
    mask_personal: bool = Field(
        False,
        description="Masks phone numbers, e-mail addresses and handles. It is off for a download, "
        "whose text is public already.",
    )
    sha256: _Digest | dict[str, _Digest] | None = Field(
        None,
        description="The hash that the file must have, or `{file name: hash}` for several files. "
        "Copy it from the download's `manifest.json`.",
    )
    refresh: int = Field(0, description="Raise this number to fetch the files again.")

    @abstractmethod
    def remote_files(self, pair: Pair, client: Client) -> list[RemoteFile]: ...

    def remedy(self, name: str) -> str:
        return (
            f"Check its settings in {PARAMS}, or raise its `refresh` to fetch it again. "
            f"{how_to_leave_out(name)}"
        )

    def request(self, pair: Pair) -> dict[str, Any]:
        """The settings that decide which files are fetched."""
        reading = {"use", "sha256", "columns", "members", *SourceOptions.model_fields}
        return {**self.model_dump(mode="json", exclude=reading), **pair.other.service_codes}

    def pins(self, names: list[str]) -> dict[str, str]:
        """The pinned hashes by file name. A pin that would check nothing is a mistake."""
        if isinstance(self.sha256, str) and len(names) == 1:
            return {names[0]: self.sha256}
        if isinstance(self.sha256, str) or not set(self.sha256 or {}) <= set(names):
            raise JodiError(f"Give `sha256` as {{name: hash}}, with names from {', '.join(names)}.")
        return self.sha256 or {}


def how_to_leave_out(name: str) -> str:
    advice = f"To go on without this source, delete the entry {name} from {PARAMS}"
    for section in ("sources", "local_sources"):
        if list(read_section(section)) == [name]:  # DVC refuses a section with nothing after it
            return f"{advice}, and leave `{section}: {{}}`."
    return f"{advice}."


def iso3(language: Language) -> str:
    if not language.iso3:
        raise JodiError(f"This source needs an `iso3` code, and {language.name} has none.")
    return language.iso3


def file_names(paths: list[str]) -> list[str]:
    """A safe, distinct name for each path: its last part, or as many parts as tell them apart."""
    split = [[_UNSAFE.sub("_", part) for part in path.split("/") if part] for path in paths]
    for depth in range(1, max(map(len, split)) + 1):
        names = ["_".join(parts[-depth:]).lstrip(".") for parts in split]
        if len(set(names)) == len(names) and "manifest.json" not in names:
            return names
    raise JodiError(f"These files cannot be told apart by their paths: {', '.join(paths)}.")


def only(files: list[File], ending: str) -> File:
    """The file with this ending; the download has checked that there is exactly one."""
    return next(file for file in files if file.name.endswith(ending))
