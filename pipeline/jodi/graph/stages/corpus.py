"""Build one pair's corpus.

in:  corpora/raw/<pair>/, corpora/contributions/<pair>/
out: corpora/<pair>/
"""

import os

from jodi.config.layout import CONTRIBUTIONS, CORPORA, RAW
from jodi.config.settings import PARAMS, read_entry
from jodi.corpus.build import build_corpus
from jodi.corpus.decisions import read_decisions
from jodi.corpus.masked_rows import read_masked
from jodi.corpus.report.summary import summarise
from jodi.corpus.settings import CorpusSettings
from jodi.corpus.steps.workers import SCHEDULER
from jodi.reading.files import find_files
from jodi.sources.contributors import credit_parts
from jodi.sources.declared import declared_sources
from jodi.sources.documents import read_contributions
from jodi.text.languages import find_pair
from jodi.text.spelling import with_folders_spellings
from jodi_formats.manifests.corpus import SourceRecord
from jodi_formats.manifests.download import DownloadManifest


def run(name: str) -> None:
    """Build a pair's corpus from its contributions and its stored sources."""
    contributions = CONTRIBUTIONS / name
    pair = with_folders_spellings(find_pair(name), [contributions])
    settings = CorpusSettings.parse(read_entry("pairs", name), f"{PARAMS}, pairs.{name}")
    decisions = read_decisions([contributions])
    files = find_files([contributions], "contributions/")
    parts = settings.contributions.apply(read_contributions(files, [contributions], pair))
    parts, records = credit_parts(parts, contributions, "contributions/")

    sources = {key: source for key, source in declared_sources().items() if source.pair == name}
    for key, source in sorted(sources.items()):
        folder = RAW / name / key
        stored = DownloadManifest.read(folder)
        records.append(SourceRecord(**vars(source.terms(key)), files=stored.files))
        if stored.parts is not None:  # a local source, stored as masked rows
            parts += source.apply(read_masked(folder, stored.parts), key)
        elif stored.files:  # an optional source may have none
            paths = [folder / file.name for file in stored.files]
            parts += source.read(key, find_files(paths, f"{key}/"), pair)

    remedies = {key: source.remedy(key) for key, source in sources.items()}
    scheduler = os.environ.get(SCHEDULER)
    out = CORPORA / name
    manifest = build_corpus(parts, pair, settings, out, records, scheduler, remedies, decisions)
    print(summarise(manifest))
