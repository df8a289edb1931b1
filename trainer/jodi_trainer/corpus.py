"""A corpus folder, read in one direction or several."""

from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from jodi_trainer.artifacts import read_manifest
from jodi_trainer.errors import JodiError

SYNTHETIC = "synthetic"


@dataclass(frozen=True)
class Group:
    """One direction's real training pairs, or its synthetic ones."""

    source: str
    target: str
    sources: list[str]
    targets: list[str]


class Corpus:
    """`direction` may list several, with commas. The first is the one that `read` serves."""

    def __init__(self, folder: Path, direction: str) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder, "corpus")
        english, *others = self.manifest["languages"]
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

    def _table(self, split: str, codes: list[str]) -> pa.Table:
        path = self.folder / f"{split}.parquet"
        try:
            table = pq.ParquetFile(path).read(columns=[*codes, SYNTHETIC])
        except pa.ArrowInvalid:
            raise JodiError(f"{path} is damaged. Build or fetch the corpus again.") from None
        return table.drop_null()  # in a mix, the rows of other pairs

    def read(self, split: str) -> tuple[list[str], list[str]]:
        """A split's source and target sentences."""
        table = self._table(split, [self.source, self.target])
        return table[self.source].to_pylist(), table[self.target].to_pylist()

    def groups(self) -> list[Group]:
        groups = []
        for direction in self.directions:
            source, target = codes = direction.split("-")
            tables = [table := self._table("train", codes)]
            if SYNTHETIC in table.column_names:
                tables = [table.filter(pc.field(SYNTHETIC) == made) for made in (False, True)]
            if not len(table):
                raise JodiError(f"{self.folder} has no {direction} pair to train on.")
            groups += [
                Group(source, target, rows[source].to_pylist(), rows[target].to_pylist())
                for rows in tables
                if len(rows)
            ]
        return groups
