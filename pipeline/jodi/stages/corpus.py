"""Build one pair's corpus.

in:  corpora/raw/<pair>/, the pair's local sources, corpora/contributions/<pair>/
out: corpora/<pair>/
"""

import os
from typing import Any

from jodi.corpus.build import build_corpus
from jodi.corpus.settings import CorpusSettings
from jodi.corpus.workers import SCHEDULER
from jodi.languages import find_pair
from jodi.layout import CONTRIBUTIONS, CORPORA, RAW
from jodi.reading.files import find_files
from jodi.reading.inputs import read_parts
from jodi.settings import PARAMS, read_entry
from jodi.sources.declared import declared_sources
from jodi.summary import summarise
from jodi.text.spelling import with_folders_spellings
from jodi_trainer.artifacts import read_manifest


def run(name: str) -> None:
    pair = with_folders_spellings(find_pair(name), [CONTRIBUTIONS / name])
    settings = CorpusSettings.parse(read_entry("pairs", name), f"{PARAMS}, pairs.{name}")
    contributed = read_parts(find_files([CONTRIBUTIONS / name], "contributions/"), pair)
    parts = settings.contributions.apply(contributed)
    records: list[dict[str, Any]] = []
    for key, source in sorted(declared_sources().items()):
        if source.pair != name:
            continue
        folder = RAW / name / key
        files = read_manifest(folder, "download")["files"]
        records.append({"name": key, **source.terms, "files": files})
        if files:
            paths = [folder / file["name"] for file in files]
            parts += source.apply(source.parts(find_files(paths, f"{key}/"), pair), key)
    scheduler = os.environ.get(SCHEDULER)
    print(summarise(build_corpus(parts, pair, settings, CORPORA / name, records, scheduler)))
