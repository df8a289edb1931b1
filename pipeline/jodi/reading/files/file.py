"""A file's name and contents, wherever they came from."""

import codecs
import json
import logging
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import PurePosixPath
from typing import IO

import polars as pl

from jodi.reading.limits import LONGEST_LINE, check_lines
from jodi_formats.errors import JodiError

UNPACKING_ERRORS = (
    OSError, EOFError, ValueError, RuntimeError,
    zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError,
)  # fmt: skip
BLOCK = 8 * 2**20  # bytes of a file in memory at a time
_MOST_LINES = 500_000  # and lines, each of which takes memory even when it is blank

LINES = pl.Schema({"line": pl.UInt32(), "text": pl.String()})

_log = logging.getLogger("jodi")


@dataclass(frozen=True)
class File:
    name: str  # becomes its rows' origin, so it holds no path of the machine
    open: Callable[[], IO[bytes]]  # at its start. The stream closes when it is dropped
    _warnings: set[str] = field(default_factory=set, compare=False)  # it is read more than once

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @contextmanager
    def reading(self) -> Iterator[IO[bytes]]:
        try:
            yield self.open()
        except PermissionError as error:
            raise cannot_open(self.name, error) from None
        except UNPACKING_ERRORS as error:
            raise JodiError(f"{self.name} cannot be read ({error}). Get a whole copy.") from None

    def read(self, size: int = -1) -> bytes:
        with self.reading() as stream:
            return stream.read(size)

    def blocks(self, limited: bool = True) -> Iterator[pl.DataFrame]:
        """Columns `line` and `text`. Only LF ends a line, so aligned files stay aligned."""
        first = 1
        for data in filter(None, self._whole_lines(limited)):
            lines = self._as_lines(data, first)
            if limited:
                check_lines(self.name, lines["line"], lines["text"].str.len_bytes())
            first += lines.height
            yield lines
        if first == 1:
            yield pl.DataFrame(schema=LINES)

    def lines(self) -> pl.DataFrame:
        return pl.concat(self.blocks())

    def _whole_lines(self, limited: bool) -> Iterator[bytes]:
        held = b""
        for piece in self._pieces():
            end = held.rfind(b"\n") + 1
            yield held[:end]
            held = held[end:]
            if limited and len(held) > LONGEST_LINE + 1:
                break  # the line is refused, and there is no need to see its end
            held += piece
        yield held

    def _pieces(self) -> Iterator[bytes]:
        """Its bytes with no byte order mark, and with UTF-16 turned into UTF-8."""
        with self.reading() as stream:
            start = stream.read(BLOCK)
            pieces: Iterator[bytes] = chain([start], iter(partial(stream.read, BLOCK), b""))
            if (encoding := json.detect_encoding(start)) not in ("utf-8", "utf-8-sig"):
                pieces = map(str.encode, codecs.iterdecode(pieces, encoding, "replace"))
            start = next(pieces, b"").removeprefix(codecs.BOM_UTF8)
            line_feeds = start.count(b"\n")
            is_old_macintosh = b"\r" in start and start.count(b"\r") > 3 * line_feeds
            step = BLOCK // (1 + line_feeds // _MOST_LINES)
            for piece in chain([start], pieces):
                if is_old_macintosh:
                    piece = piece.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
                yield from (piece[at : at + step] for at in range(0, len(piece), step))

    def _as_lines(self, data: bytes, first: int) -> pl.DataFrame:
        try:
            return pl.read_lines(data, name="text", row_index_name="line", row_index_offset=first)
        except pl.exceptions.ComputeError:
            if b"\0" in data:
                raise JodiError(
                    f"{self.name} is not text that Jodi can read. Save it as UTF-8 text, or give "
                    "it the ending of its format, such as .xlsx or .zip."
                ) from None
        lines = data.split(b"\n")
        decoded = [_as_utf8(line) for line in lines]
        odd = [at for at, line in enumerate(lines) if line != decoded[at]]
        if not self._warnings:
            more = f" (and {len(odd) - 1:,} more)" if len(odd) > 1 else ""
            warning = (
                f"{self.name}, line {first + odd[0]}{more}: not UTF-8. Check its letters, or save "
                "the file as UTF-8."
            )
            self._warnings.add(warning)
            _log.warning(warning)
        return self._as_lines(b"\n".join(decoded), first)

    def unreadable(self, error: object) -> JodiError:
        cause = str(error).partition("\n")[0]
        return JodiError(
            f"{self.name} is not a readable {self.suffix} file ({cause}). "
            "Save it again, or rename it if it is in another format."
        )


def cannot_open(name: object, error: OSError) -> JodiError:
    return JodiError(
        f"{name} cannot be opened ({error.strerror}). Mend its permissions or its link, or move "
        "it out of the way."
    )


def _as_utf8(line: bytes) -> bytes:
    """A line with no UTF-8 letter is Windows-1252. In any other, a stray byte becomes U+FFFD."""
    encoding = "cp1252" if line.decode(errors="ignore").isascii() else "utf-8"
    return line.decode(encoding, "replace").encode()
