"""Build one pair's corpus.

in:  corpora/raw/<pair>/, the pair's local sources, corpora/contributions/<pair>/
out: corpora/<pair>/
"""

from typing import Any

from jodi.corpus.build import build_corpus
from jodi.corpus.settings import CorpusSettings
from jodi.languages import find_pair
from jodi.layout import CONTRIBUTIONS, CORPORA, RAW
from jodi.reading.files import find_files
from jodi.reading.inputs import read_parts
from jodi.settings import PARAMS, read_entry
from jodi.sources.declared import declared_sources
from jodi.summary import summarise
from jodi_trainer.artifacts import read_manifest


def run(name: str) -> None:
    pair = find_pair(name)
    settings = CorpusSettings.parse(read_entry("pairs", name), f"{PARAMS}, pairs.{name}")
    parts = read_parts(find_files([CONTRIBUTIONS / name], "contributions/"), pair)
    records: list[dict[str, Any]] = []
    for key, source in sorted(declared_sources().items()):
        if source.pair != name:
            continue
        folder = RAW / name / key
        files = read_manifest(folder, "download")["files"]
        records.append({"name": key, "licence": source.stated_licence, "files": files})
        if files:
            paths = [folder / file["name"] for file in files]
            parts += source.parts(find_files(paths, f"{key}/"), pair)
    print(summarise(build_corpus(parts, pair, settings, CORPORA / name, records)))
