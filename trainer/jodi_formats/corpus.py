"""A corpus folder, read in one direction or several."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from jodi_formats.errors import DamagedSplitError, JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.mapped import MappedSentences

SYNTHETIC = "synthetic"


@dataclass(frozen=True)
class Bitext:
    """One direction's real training pairs, or its synthetic ones."""

    source: str
    target: str
    sources: Sequence[str]
    targets: Sequence[str]


def read_batches(
    folder: Path, split: str, columns: list[str] | None = None
) -> Iterator[pa.RecordBatch]:
    path = folder / f"{split}.parquet"
    try:
        yield from pq.ParquetFile(path, pre_buffer=False).iter_batches(columns=columns)
    except pa.ArrowException:
        raise DamagedSplitError(path) from None


class Corpus:
    """`direction` may list several, with commas. The first is the one that `read` serves.

    `scratch` is where the training text is unpacked.
    """

    def __init__(self, folder: Path, direction: str, scratch: Path | None = None) -> None:
        self.folder = folder
        self.manifest = CorpusManifest.read(folder)
        english, *others = self.manifest.languages
        served = [way for code in others for way in (f"{english}-{code}", f"{code}-{english}")]
        asked = list(dict.fromkeys(way.strip() for way in direction.split(",")))
        for way in asked:
            if way not in served:
                listed = f"{', '.join(served[:-1])} and {served[-1]}"
                raise JodiError(f"{folder} serves the directions {listed}, not {way}.")
        self.source, self.target = asked[0].split("-")
        # A language that is not named goes the same way round as the first direction.
        named = {code for way in asked for code in way.split("-")}
        alike = served[self.source != english :: 2]
        self.directions = asked + [way for way in alike if set(way.split("-")) - named]
        self._scratch = scratch
        self.languages = self.manifest.languages

    def _batches(self, split: str, codes: Sequence[str]) -> Iterator[pa.RecordBatch]:
        for batch in read_batches(self.folder, split, [*codes, SYNTHETIC]):
            yield batch.drop_null()  # in a mix, the rows of other pairs

    def read(self, split: str, most: int | None = None) -> tuple[list[str], list[str]]:
        """A split's source and target sentences, or the first of them."""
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
        mapped, groups = cache(self._mapped), []
        for direction in self.directions:
            source, target = direction.split("-")
            if not (kinds := mapped(*sorted((source, target)))):
                raise JodiError(f"{self.folder} has no {direction} pair to train on.")
            groups += [Bitext(source, target, sides[source], sides[target]) for sides in kinds]
        return groups

    def _mapped(self, *codes: str) -> list[dict[str, MappedSentences]]:
        """The real training pairs, and the synthetic ones, where there are any."""
        kinds: dict[bool, dict[str, MappedSentences]] = defaultdict(
            lambda: {code: MappedSentences(self._scratch) for code in codes}
        )
        for batch in self._batches("train", codes):
            parted = {False: batch}
            if SYNTHETIC in batch.column_names:
                parted = {made: batch.filter(pc.field(SYNTHETIC) == made) for made in (False, True)}
            for made, rows in parted.items():
                for code in codes if len(rows) else ():
                    kinds[made][code].add(rows[code])
        for sides in kinds.values():
            for sentences in sides.values():
                sentences.seal()
        return [kinds[made] for made in sorted(kinds)]
