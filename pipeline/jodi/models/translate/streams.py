"""`jodi translate`: files or standard input, a bounded number of lines at a time."""

import gc
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count, groupby
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import IO

from jodi.models.translate.translator import Translator
from jodi.reading.files import File
from jodi.reading.limits import LONGEST_LINE, too_long
from jodi_formats.errors import JodiError
from jodi_trainer.memory import reuse_freed_memory

_MOST_CHARACTERS = 400_000  # at a time
_MOST_LINES = 5000
_PAUSE = 0.05  # seconds without input, after which someone may be waiting for an answer


def translate_files(
    model: Path,
    paths: Sequence[Path],
    beam: int | None,
    direction: str | None,
    n_best: int | None,
    whole_lines: bool,
    glossary: Path | None,
) -> None:
    """Translate the files, or else standard input, to standard output."""
    for path in filter(None, (*paths, glossary)):
        if not path.exists():
            raise JodiError(f"{path} does not exist. Check the path.")
    if glossary and whole_lines:
        raise JodiError("--glossary does not go with --whole-lines, which carries nothing.")
    files = [File(str(path), partial(_open, path)) for path in paths]
    reuse_freed_memory()
    translator = Translator(model, direction, glossary)
    gc.freeze()  # what is loaded by now stays, so the collector need not look at it again
    by_line = partial(_translate_lines, translator, beam, n_best, whole_lines, count(1))
    if not files:
        by_line(_typed_lines())
        return
    from jodi.models.translate.documents.translating import keeps_its_structure, translate_document

    # Both of those options are about lines.
    may_keep = n_best is None and not whole_lines
    for are_documents, alike in groupby(files, lambda file: may_keep and keeps_its_structure(file)):
        if are_documents:
            for file in alike:
                _print(translate_document(file, translator, beam))
        else:
            by_line(line for file in alike for block in file.blocks() for line in block["text"])


def _translate_lines(
    translator: Translator,
    beam: int | None,
    n_best: int | None,
    whole_lines: bool,
    line_numbers: Iterator[int],
    read: Iterable[str | None],
) -> None:
    for lines in _in_batches(read):
        results = translator.n_best(lines, 1 if n_best is None else n_best, beam, whole_lines)
        if n_best:
            written = [
                f"{number}\t{score:.4f}\t{text}"
                for ranked, number in zip(results, line_numbers, strict=False)
                for text, score in ranked
            ]
        else:
            written = [ranked[0].text for ranked in results]
        _print("".join(f"{line}\n" for line in written))


def _print(text: str) -> None:
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def _in_batches(lines: Iterable[str | None]) -> Iterator[list[str]]:
    """Gather lines into batches. None is a pause in the input, which ends a batch."""
    batch: list[str] = []
    size = 0
    for line in lines:
        if line is not None:
            batch.append(line)
            size += len(line)
        if batch and (line is None or size > _MOST_CHARACTERS or len(batch) == _MOST_LINES):
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _typed_lines() -> Iterator[str | None]:
    """Yield the lines of standard input, and None whenever it pauses."""
    waiting: Queue[bytes | OSError] = Queue(100)

    def read() -> None:
        # As bytes, only LF ends a line. A stream of its own, so that Python can exit meanwhile.
        try:
            with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
                while line := stream.readline(LONGEST_LINE + 2):
                    waiting.put(line)
        except OSError as error:  # or the input would seem to have ended
            waiting.put(error)
        finally:
            waiting.put(b"")

    Thread(target=read, daemon=True).start()
    for number in count(1):
        try:
            line = waiting.get(timeout=_PAUSE)
        except Empty:
            yield None
            line = waiting.get()
        if isinstance(line, OSError):
            raise JodiError(f"Cannot read standard input: {line}.")
        if not line:
            return
        if len(line := line.removesuffix(b"\n")) > LONGEST_LINE:
            raise too_long("Standard input", number)
        try:
            yield line.decode()
        except UnicodeDecodeError:
            raise JodiError(
                f"Line {number} is not UTF-8. Convert the text, or give its file by name."
            ) from None
