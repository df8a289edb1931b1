"""A file's name and contents, wherever they came from."""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath

import charset_normalizer
import polars as pl

from jodi.reading.limits import check_lines
from jodi_trainer.errors import JodiError

UNPACKING_ERRORS = (
    OSError, EOFError, ValueError, RuntimeError,
    zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError,
)  # fmt: skip


@dataclass(frozen=True)
class File:
    name: str  # becomes its rows' origin, so it holds no path of the machine
    load: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def read(self) -> bytes:
        try:
            return self.load()
        except UNPACKING_ERRORS as error:
            raise JodiError(f"{self.name} cannot be read ({error}). Get a whole copy.") from None

    def text(self) -> str:
        fits = charset_normalizer.from_bytes(
            self.read(), cp_isolation=["utf_8", "utf_16", "cp1252"]
        )
        # Not `best()`, which takes one short UTF-8 file in sixty for Windows-1252.
        found = min(fits, key=lambda fit: fit.encoding != "utf_8", default=None)
        if found is None:
            raise JodiError(
                f"{self.name} is not text that Jodi can read. Save it as UTF-8 text or as .xlsx."
            )
        return str(found)

    def lines(self, limited: bool = True) -> pl.DataFrame:
        """Columns `line` and `text`. Only LF ends a line, so aligned files stay aligned."""
        data = self.text().encode()
        if b"\n" not in data:  # but for a file from an old Macintosh, which has none
            data = data.replace(b"\r", b"\n")
        if not data:
            return pl.DataFrame(schema={"line": pl.UInt32, "text": pl.String})
        lines = pl.read_lines(data, name="text", row_index_name="line", row_index_offset=1)
        if limited:
            check_lines(self.name, lines["line"], lines["text"].str.len_bytes())
        return lines

    def unreadable(self, error: object) -> JodiError:
        cause = str(error).partition("\n")[0]
        return JodiError(
            f"{self.name} is not a readable {self.suffix} file ({cause}). Save it again."
        )
