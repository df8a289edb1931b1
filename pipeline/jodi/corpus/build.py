"""Build a corpus. The `corpus` stage and `jodi build` both end up here.

in:  parts, which are the rows of each file as `jodi.reading` gives them
out: train, validation, test, rejected and review.parquet; report.html; README.md; manifest.json
"""

from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

import polars as pl

from jodi.corpus.decisions import Decision
from jodi.corpus.report.cards import write_card
from jodi.corpus.report.figures import Figures
from jodi.corpus.report.licences import weigh_licences
from jodi.corpus.report.pages import write_report
from jodi.corpus.report.summary import describe_stretch
from jodi.corpus.settings import CorpusSettings
from jodi.corpus.steps.counts import Counts, count_rows, refuse_faulty_sources, tally
from jodi.corpus.steps.deciding import Decider
from jodi.corpus.steps.verdicts import judge_on
from jodi.corpus.steps.workers import open_workers
from jodi.corpus.store import EDITED, write_edited, write_rows
from jodi.reading.parts import Part
from jodi.text.languages import Pair
from jodi_formats.artifacts import replacing
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import (
    CONTRIBUTIONS,
    CorpusManifest,
    MisalignedStretch,
    SourceRecord,
)

SAMPLE_PREFIX = "jodi-sample-"


def build_corpus(
    parts: list[Part],
    pair: Pair,
    settings: CorpusSettings,
    out: Path,
    sources: Sequence[SourceRecord] = (),
    scheduler: str | None = None,
    remedies: Mapping[str, str] | None = None,
    decisions: Sequence[Decision] = (),
) -> CorpusManifest:
    """Write the corpus folder and return its manifest. On failure an earlier one stays.

    A source named in `remedies` stops the build, with that advice, if nearly all of it is faulty.
    """
    decider = Decider(decisions, pair)
    parts = [*parts, *decider.added_parts()]
    if not parts:
        raise JodiError(f"There are no sentences for {pair.name}. Give it a source or a file.")
    samples = [part.origin for part in parts if _is_sample(part)]
    if samples and not all(source.is_contributor for source in sources):
        raise JodiError(
            f"{samples[0]} is part of the model-written sample, which never enters a real corpus. "
            f"Delete the {SAMPLE_PREFIX}* files of {pair.name}, or start a new workspace."
        )
    with (
        replacing(out, CorpusManifest, optional_files=[f"{EDITED}.parquet"]) as folder,
        open_workers(scheduler) as workers,
    ):
        verdicts = judge_on(workers, parts, pair, settings, scratch=folder, decider=decider)
        figures = Figures(verdicts.parts, pair)
        tallies = []

        # The partitions can be read only once, so they are counted on their way to the files.
        def noted(rows: pl.DataFrame) -> pl.DataFrame:
            figures.note(rows)
            decider.note(rows)
            tallies.append(tally(rows))
            return rows

        version = write_rows(map(noted, verdicts.partitions), pair, folder)
        write_edited(decider.edited, pair, folder)
        counts = count_rows(tallies, verdicts.parts)
        refuse_faulty_sources(counts.origins, remedies or {})
        if not (counts.pairs or counts.kept)["train"]:
            raise JodiError(_explain_empty(pair, counts, verdicts.stretches))

        contributions = settings.contributions.terms(CONTRIBUTIONS)
        present = {origin.source or CONTRIBUTIONS for origin in counts.origins.values()}
        terms = [source for source in (*sources, contributions) if source.name in present]
        documents = {part.origin: part.documents for part in verdicts.parts if part.documents}
        manifest = CorpusManifest(
            pair=pair.name,
            version=version,
            sample=bool(samples),
            settings=settings.model_dump(mode="json"),
            **vars(counts),
            decisions=decider.counts(),
            stretches=verdicts.stretches,
            documents=documents or None,
            licence=weigh_licences(terms),
            sources=list(sources),
            contributions=contributions,
            languages=pair.describe(),
        )
        write_report(folder, manifest, figures, pair)
        write_card(folder, out, manifest)
        manifest.write(folder)
        return manifest


def _is_sample(part: Part) -> bool:
    return PurePosixPath(part.origin).name.startswith(SAMPLE_PREFIX)


def _explain_empty(pair: Pair, counts: Counts, stretches: list[MisalignedStretch]) -> str:
    fates = [f"{count} rejected as {reason}" for reason, count in counts.rejected.items()]
    fates.append(f"{sum(counts.kept.values())} held out")
    if stretches:
        remedy = f"In {stretches[0].origin}, {describe_stretch(stretches[0])}."
    else:
        remedy = (
            f"Check that the text is {pair.english.name} and {pair.other.name} and was saved as "
            "UTF-8, or add more of it."
        )
    return (
        f"Nothing in {', '.join(counts.origins) or 'the files'} is left to train on: "
        f"of {counts.rows_read} rows, {', '.join(fates)}. {remedy}"
    )
