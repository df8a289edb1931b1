"""The pairs that a system is scored on: a split of a corpus, or any files that Jodi can read."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from jodi.corpus.from_files import with_partners
from jodi.corpus.rows import IS_BENCHMARK
from jodi.corpus.steps.cleaning import clean
from jodi.corpus.store import VersionHash
from jodi.reading.columns import Columns
from jodi.reading.files import find_files
from jodi.reading.inputs import read_parts
from jodi.text.languages import SIDES, Language, Pair
from jodi_formats.corpus import Corpus
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.language import Languages

_MOST_TRAINING_PAIRS = 1000


@dataclass(frozen=True)
class HeldOut:
    """Sentences and their references, in one direction."""

    name: str  # for messages
    direction: str
    languages: Languages
    sources: list[str]
    references: list[str]
    version: str  # of the corpus, or a hash of the files' pairs
    split: str = "test"
    sample: bool = False
    is_published: bool = False  # whether it has a benchmark, a part of which would pass for all


def as_corpus(inputs: Sequence[Path]) -> Path | None:
    """Return the corpus folder, if that is what was named."""
    return inputs[0] if len(inputs) == 1 and CorpusManifest.is_in(inputs[0]) else None


def read_split(folder: Path, direction: str, split: str = "test") -> HeldOut:
    """Read a split of a corpus. Of the training split, only the first pairs are read."""
    corpus = Corpus(folder, direction)
    manifest = corpus.manifest
    if split not in manifest.kept:
        raise JodiError(f"There is no split {split!r}. Choose train, validation or test.")
    sources, references = corpus.read(split, _MOST_TRAINING_PAIRS if split == "train" else None)
    if not sources:
        raise JodiError(f"{folder} has an empty {split} split. Add sentences or a {split} set.")
    return HeldOut(
        name=f"the {split} split of {folder}",
        direction=direction,
        languages=corpus.languages,
        sources=sources,
        references=references,
        version=manifest.version,
        split=split,
        sample=manifest.sample,
        is_published=any(origin.use == "test" for origin in manifest.origins.values()),
    )


def read_files(
    inputs: Sequence[Path], source: Language, target: Language, columns: Columns | None = None
) -> HeldOut:
    """Read files as a build reads a benchmark: normalised, in order, and never filtered."""
    pair = Pair(source, target) if source.code == "en" else Pair(target, source)
    name = ", ".join(map(str, inputs))
    parts = read_parts(find_files(with_partners(inputs, pair)), pair, "test", columns)
    rows = clean(parts, pair, []).filter(IS_BENCHMARK) if parts else None
    if rows is None or rows.is_empty():
        raise JodiError(f"There are no sentences in {name}.")
    version = VersionHash(pair.name)
    list(version.add_split("test", rows.height, [rows], SIDES))
    sources, references = rows[SIDES] if source is pair.english else rows[SIDES[::-1]]
    return HeldOut(
        name=name,
        direction=f"{source.code}-{target.code}",
        languages=pair.describe(),
        sources=sources.to_list(),
        references=references.to_list(),
        version=version.hexdigest(),
    )
