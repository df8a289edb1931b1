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
    """A file on disk or within an archive. It can be read any number of times."""

    name: str  # becomes its rows' origin, so it holds no path of the machine
    open: Callable[[], IO[bytes]]  # at its start. The stream closes when it is dropped
    _warnings: set[str] = field(default_factory=set, compare=False)  # so that it warns only once

    @property
    def suffix(self) -> str:
        """The ending of its name in lower case, such as `.csv`."""
        return PurePosixPath(self.name).suffix.lower()

    @contextmanager
    def reading(self) -> Iterator[IO[bytes]]:
        """Open it for a `with` block, in which a failure to read becomes a `JodiError`."""
        try:
            yield self.open()
        except PermissionError as error:
            raise cannot_open(self.name, error) from None
        except UNPACKING_ERRORS as error:
            raise JodiError(f"{self.name} cannot be read ({error}). Get a whole copy.") from None

    def read(self, size: int = -1) -> bytes:
        """Return all of its bytes, or its first `size`."""
        with self.reading() as stream:
            return stream.read(size)

    def blocks(self, *, limited: bool = True) -> Iterator[pl.DataFrame]:
        """Yield its lines as frames of `line` and `text`, a few megabytes at a time.

        There is always one frame, even if it is empty. Only LF ends a line, so aligned files stay
        aligned. A line over the limit is refused, unless `limited` is false.
        """
        next_line = 1
        for data in filter(None, self._whole_lines(limited)):
            lines = self._as_lines(data, next_line)
            if limited:
                check_lines(self.name, lines["line"], lines["text"].str.len_bytes())
            next_line += lines.height
            yield lines
        if next_line == 1:
            yield pl.DataFrame(schema=LINES)

    def lines(self, *, limited: bool = True) -> pl.DataFrame:
        """Return all of `blocks` as one frame."""
        return pl.concat(self.blocks(limited=limited))

    def first_line(self) -> str:
        """Return its first line, which may show its format."""
        start = b""
        for piece in self._pieces():
            line, line_feed, _ = piece.partition(b"\n")
            start += line
            if line_feed:
                break
        return _as_utf8(start).decode()

    def _whole_lines(self, limited: bool) -> Iterator[bytes]:
        """Yield its bytes in blocks that are cut only between lines. A block may be empty."""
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
        """Yield its bytes with no byte order mark, and with UTF-16 turned into UTF-8."""
        with self.reading() as stream:
            start = stream.read(BLOCK)
            pieces: Iterator[bytes] = chain([start], iter(partial(stream.read, BLOCK), b""))
            encoding = json.detect_encoding(start)
            if encoding not in ("utf-8", "utf-8-sig"):
                pieces = map(str.encode, codecs.iterdecode(pieces, encoding, "replace"))
            start = next(pieces, b"").removeprefix(codecs.BOM_UTF8)
            line_feeds = start.count(b"\n")
            is_old_macintosh = b"\r" in start and start.count(b"\r") > 3 * line_feeds
            # A file of very short lines comes in smaller pieces.
            step = BLOCK // (1 + line_feeds // _MOST_LINES)
            for piece in chain([start], pieces):
                if is_old_macintosh:
                    piece = piece.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
                for offset in range(0, len(piece), step):
                    yield piece[offset : offset + step]

    def _as_lines(self, data: bytes, first_line: int) -> pl.DataFrame:
        try:
            return pl.read_lines(
                data, name="text", row_index_name="line", row_index_offset=first_line
            )
        except pl.exceptions.ComputeError:  # it is not all UTF-8
            if b"\0" in data:
                raise JodiError(
                    f"{self.name} is not text that Jodi can read. Save it as UTF-8 text, or give "
                    "it the ending of its format, such as .xlsx or .zip."
                ) from None
        lines = data.split(b"\n")
        mended = [_as_utf8(line) for line in lines]
        changed = [first_line + index for index, line in enumerate(lines) if line != mended[index]]
        if not self._warnings:
            more = f" (and {len(changed) - 1:,} more)" if len(changed) > 1 else ""
            warning = (
                f"{self.name}, line {changed[0]}{more}: not UTF-8. Check its letters, or save "
                "the file as UTF-8."
            )
            self._warnings.add(warning)
            _log.warning(warning)
        return self._as_lines(b"\n".join(mended), first_line)

    def unreadable(self, error: object, line: int | None = None) -> JodiError:
        """Make the error for a file that is not in the format that its name promises."""
        cause = str(error).partition("\n")[0]
        if line is not None:
            cause = f"line {line}: {cause}"
        return JodiError(
            f"{self.name} is not a readable {self.suffix} file ({cause}). "
            "Save it again, or rename it if it is in another format."
        )


def cannot_open(name: object, error: OSError) -> JodiError:
    """Make the error for a file or folder that the system will not open."""
    return JodiError(
        f"{name} cannot be opened ({error.strerror}). Mend its permissions or its link, or move "
        "it out of the way."
    )


def _as_utf8(line: bytes) -> bytes:
    """Mend a line's encoding.

    A line with no UTF-8 letter is Windows-1252. In any other, a stray byte becomes U+FFFD.
    """
    encoding = "cp1252" if line.decode(errors="ignore").isascii() else "utf-8"
    return line.decode(encoding, "replace").encode()
