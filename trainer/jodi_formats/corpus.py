"""A corpus folder, read in one direction or several."""

import mmap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from tempfile import TemporaryFile
from typing import overload

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from jodi_formats.errors import DamagedSplitError, JodiError
from jodi_formats.manifests.corpus import CorpusManifest

SYNTHETIC = "synthetic"  # the column that marks the rows that a program made
_ORIGIN = "origin"
MOST_SAMPLED = 100_000  # a split is stored shuffled, so its first rows are a fair sample


@dataclass(frozen=True)
class Bitext:
    """One direction's real training pairs, or its synthetic ones."""

    source: str  # these two are language codes
    target: str
    sources: Sequence[str]
    targets: Sequence[str]  # each one translates the source with the same index
    origins: Sequence[str] = ()  # the source and file that each pair is from, where that is known

    @property
    def direction(self) -> str:
        """Such as en-hi."""
        return f"{self.source}-{self.target}"


class Corpus:
    """A corpus folder, opened to train or score a model.

    `direction` may list several, with commas. The first is the one that `read` serves.
    `scratch` is the folder in which the training text is unpacked.
    """

    def __init__(self, folder: Path, direction: str, scratch: Path | None = None) -> None:
        self.folder = folder
        self.manifest = CorpusManifest.read(folder)
        self.languages = self.manifest.languages
        self.directions = self._choose_directions(direction)
        self.source, self.target = self.directions[0].split("-")
        self._scratch = scratch

    def read(self, split: str, most: int | None = None) -> tuple[list[str], list[str]]:
        """Return a split's source and target sentences, or only the first `most` of them."""
        sources: list[str] = []
        targets: list[str] = []
        for batch in self._batches(split, [self.source, self.target]):
            sources += batch[self.source].to_pylist()
            targets += batch[self.target].to_pylist()
            if most and len(sources) >= most:
                break
        return sources[:most], targets[:most]

    @cached_property
    def bitexts(self) -> list[Bitext]:
        """The training pairs of each direction in turn, with the real ones before the synthetic."""
        unpack = cache(self._unpack)  # a pair's two directions share their text
        bitexts = []
        for direction in self.directions:
            source, target = direction.split("-")
            tables = unpack(*sorted((source, target)))
            if not tables:
                raise JodiError(f"{self.folder} has no {direction} pair to train on.")
            for table in tables:
                bitexts.append(Bitext(source, target, table[source], table[target], table[_ORIGIN]))
        return bitexts

    def _choose_directions(self, listed: str) -> list[str]:
        """Check the listed directions, and add one for each of a mix's other languages."""
        english, *others = self.languages
        served = []
        for code in others:
            served += [f"{english}-{code}", f"{code}-{english}"]
        directions = list(dict.fromkeys(direction.strip() for direction in listed.split(",")))
        for direction in directions:
            if direction not in served:
                choices = f"{', '.join(served[:-1])} and {served[-1]}"
                raise JodiError(f"{self.folder} serves the directions {choices}, not {direction}.")
        # A language that is not named goes the same way round as the first direction.
        named = {code for direction in directions for code in direction.split("-")}
        from_english = directions[0].startswith(f"{english}-")
        for code in others:
            if code not in named:
                directions.append(f"{english}-{code}" if from_english else f"{code}-{english}")
        return directions

    def _batches(self, split: str, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        for batch in read_batches(self.folder, split, [*columns, SYNTHETIC]):
            yield batch.drop_null()  # in a mix, the rows of other pairs

    def _unpack(self, *codes: str) -> list[dict[str, "MappedSentences"]]:
        """Return the real training pairs and then the synthetic ones, where there are any."""
        tables: dict[bool, dict[str, MappedSentences]] = {}  # by whether they are synthetic
        columns = [*codes, _ORIGIN]
        for batch in self._batches("train", columns):
            for synthetic, rows in _real_and_synthetic(batch):
                if not len(rows):
                    continue
                if synthetic not in tables:
                    tables[synthetic] = {name: MappedSentences(self._scratch) for name in columns}
                for name in columns:
                    tables[synthetic][name].add(rows[name])
        for table in tables.values():
            for sentences in table.values():
                sentences.seal()
        return [tables[synthetic] for synthetic in sorted(tables)]


def _real_and_synthetic(batch: pa.RecordBatch) -> Iterator[tuple[bool, pa.RecordBatch]]:
    if SYNTHETIC not in batch.column_names:
        yield False, batch
        return
    import pyarrow.compute as pc  # every corpus command imports this module, and few need that

    for synthetic in (False, True):
        yield synthetic, batch.filter(pc.field(SYNTHETIC) == synthetic)


def read_batches(
    folder: Path, split: str, columns: list[str] | None = None
) -> Iterator[pa.RecordBatch]:
    """Yield a split's rows, some thousands at a time."""
    path = folder / f"{split}.parquet"
    try:
        yield from pq.ParquetFile(path, pre_buffer=False).iter_batches(columns=columns)
    except pa.ArrowException:
        raise DamagedSplitError(path) from None


class MappedSentences(Sequence[str]):
    """A list of sentences in a memory-mapped file, so that a corpus need not fit in memory.

    Fill it with `add`, and then `seal` it. Its file has no name, and goes with the process.
    """

    def __init__(self, folder: Path | None) -> None:
        self._file = TemporaryFile(dir=folder)  # noqa: SIM115 - `seal` closes it
        self._ends = [np.zeros(1, np.int64)]  # each sentence's end in the file, after a first 0

    def add(self, sentences: pa.Array) -> None:
        """Append sentences to the file."""
        if not len(sentences):
            return
        # Arrow keeps strings as one buffer of UTF-8, and one of the 8-byte offsets between them.
        sentences = sentences.cast(pa.large_string())
        _, offsets, text = sentences.buffers()
        bounds = np.frombuffer(offsets, np.int64, len(sentences) + 1, offset=8 * sentences.offset)
        self._ends.append(bounds[1:] - bounds[0] + self._file.tell())
        self._file.write(text[bounds[0] : bounds[-1]])

    def seal(self) -> None:
        """Finish the file, and map it for reading."""
        with self._file:
            self._file.write(b"\n")  # an empty file cannot be mapped
            self._file.flush()
            self._text = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        self._bounds = np.concatenate(self._ends).data  # a memoryview is quicker to index
        self._ends = []

    def __len__(self) -> int:
        return len(self._bounds) - 1

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        text, bounds = self._text, self._bounds
        rows = range(len(self))[index]  # `range` knows about negative indices and slices
        if isinstance(rows, range):
            return [text[bounds[row] : bounds[row + 1]].decode() for row in rows]
        return text[bounds[rows] : bounds[rows + 1]].decode()
