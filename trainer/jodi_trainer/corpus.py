"""A corpus folder, read in one direction."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from jodi_trainer.artifacts import read_manifest
from jodi_trainer.errors import JodiError


class Corpus:
    def __init__(self, folder: Path, direction: str) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder, "corpus")
        first, second = self.manifest["languages"]
        if direction not in (f"{first}-{second}", f"{second}-{first}"):
            raise JodiError(
                f"{folder} serves the directions {first}-{second} and {second}-{first}, "
                f"not {direction}."
            )
        self.source, self.target = direction.split("-")

    def read(self, split: str) -> tuple[list[str], list[str]]:
        """A split's source and target sentences."""
        path = self.folder / f"{split}.parquet"
        try:
            table = pq.ParquetFile(path).read(columns=[self.source, self.target])
        except pa.ArrowInvalid:
            raise JodiError(f"{path} is damaged. Build or fetch the corpus again.") from None
        return table[self.source].to_pylist(), table[self.target].to_pylist()
