"""A file's name and contents, wherever they came from."""

import codecs
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import PurePosixPath
from typing import IO

import charset_normalizer
import polars as pl

from jodi.reading.limits import check_lines
from jodi_trainer.errors import JodiError

UNPACKING_ERRORS = (
    OSError, EOFError, ValueError, RuntimeError,
    zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError,
)  # fmt: skip
BLOCK = 8 * 2**20  # bytes of a file in memory at a time

LINES = pl.Schema({"line": pl.UInt32(), "text": pl.String()})


@dataclass(frozen=True)
class File:
    name: str  # becomes its rows' origin, so it holds no path of the machine
    open: Callable[[], IO[bytes]]  # at its start. The stream closes when it is dropped

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @contextmanager
    def _reading(self) -> Iterator[IO[bytes]]:
        try:
            yield self.open()
        except UnicodeError:
            raise self._not_text() from None
        except UNPACKING_ERRORS as error:
            raise JodiError(f"{self.name} cannot be read ({error}). Get a whole copy.") from None

    def _not_text(self) -> JodiError:
        return JodiError(
            f"{self.name} is not text that Jodi can read. Save it as UTF-8 text or as .xlsx."
        )

    def read(self) -> bytes:
        with self._reading() as stream:
            return stream.read()

    def _encoding(self, start: bytes) -> str:
        fits = charset_normalizer.from_bytes(start, cp_isolation=["utf_8", "utf_16", "cp1252"])
        # Not `best()`, which takes one short UTF-8 file in sixty for Windows-1252.
        found = min(fits, key=lambda fit: fit.encoding != "utf_8", default=None)
        if found is None:
            raise self._not_text()
        return found.encoding

    def _whole_lines(self) -> Iterator[bytes]:
        """UTF-8, a block at a time."""
        with self._reading() as stream:
            start = stream.read(BLOCK)
            start += (rest := stream.readline())
            # In UTF-16, a line may end half-way through its last two bytes.
            encoding = self._encoding(start + bytes(len(start) % 2 if rest else 0))
            pieces = chain([start], iter(partial(stream.read, BLOCK), b""))
            if encoding != "utf_8":
                pieces = chain(map(str.encode, codecs.iterdecode(pieces, encoding)))
            held = next(pieces, b"").removeprefix(codecs.BOM_UTF8)
            # A file from an old Macintosh has no LF at all.
            held = held if b"\n" in held else held.replace(b"\r", b"\n")
            for piece in pieces:
                done, end, held = held.rpartition(b"\n")
                yield done + end
                held += piece
            yield held

    def blocks(self, limited: bool = True) -> Iterator[pl.DataFrame]:
        """Columns `line` and `text`. Only LF ends a line, so aligned files stay aligned."""
        first = 1
        for data in filter(None, self._whole_lines()):
            try:
                lines = pl.read_lines(
                    data, name="text", row_index_name="line", row_index_offset=first
                )
            except pl.exceptions.ComputeError:
                raise self._not_text() from None
            if limited:
                check_lines(self.name, lines["line"], lines["text"].str.len_bytes())
            first += lines.height
            yield lines
        if first == 1:
            yield pl.DataFrame(schema=LINES)

    def lines(self) -> pl.DataFrame:
        return pl.concat(self.blocks())

    def unreadable(self, error: object) -> JodiError:
        cause = str(error).partition("\n")[0]
        return JodiError(
            f"{self.name} is not a readable {self.suffix} file ({cause}). Save it again."
        )
