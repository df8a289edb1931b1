"""Corrections, as rows of a contributor's file that no build reads until someone moves it."""

import csv
import io
from pathlib import Path

from filelock import FileLock

from jodi.languages import Language
from jodi.text.normalise import normalise
from jodi.text.personal import mask
from jodi_trainer.artifacts import write_whole
from jodi_trainer.errors import JodiError

LARGEST_FILE = 20_000_000  # bytes


class Corrections:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, *sides: tuple[Language, str]) -> None:
        languages, typed = zip(*sorted(sides, key=lambda side: side[0].code != "en"), strict=True)
        texts = mask(*(normalise([t], own)[0] for own, t in zip(languages, typed, strict=True)))
        if not all(any(map(str.isalpha, text)) for text in texts):
            raise JodiError("Give both the sentence and its right translation.")
        path = self._folder / f"corrections-{'-'.join(own.code for own in languages)}.csv"
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / ".lock"):
            header = _row([language.name for language in languages]).encode("utf-8-sig")
            earlier = (path.read_bytes().rstrip(b"\r\n") if path.exists() else b"") or header
            if len(earlier) > LARGEST_FILE:
                raise JodiError("Too many corrections await review. Tell the maintainer.")
            write_whole(path, earlier + f"\r\n{_row(list(map(_as_text, texts)))}\r\n".encode())


def _row(cells: list[str]) -> str:
    csv.writer(row := io.StringIO(), quoting=csv.QUOTE_ALL, lineterminator="").writerow(cells)
    return row.getvalue()


def _as_text(cell: str) -> str:
    """Never a formula in a spreadsheet. The normaliser takes either mark off again."""
    if not cell.startswith(("=", "+", "-", "@")):
        return cell
    return f" {cell}" if "'" in cell else f"'{cell}"
