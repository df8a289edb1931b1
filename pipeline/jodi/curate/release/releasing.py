"""Check a corpus, record its name, and write the folder of its release."""

import hashlib
import io
import re
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from ruamel.yaml import YAML

from jodi.config.layout import CORPORA, MODELS, TOKENIZERS
from jodi.config.settings import read_section
from jodi.corpus.report.cards import Released, title_of
from jodi.corpus.report.licences import describe_licence
from jodi.corpus.splits import SPLITS
from jodi.curate.release.changes import describe_changes
from jodi.curate.release.checks import check_current, count_personal_data
from jodi.curate.release.model_card import models_trained_on, write_model
from jodi.curate.release.records import Release, find_record, read_records, write_record
from jodi.curate.workspace_pair import WorkspacePair
from jodi.export.corpus import export_corpus
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CONTRIBUTIONS, CorpusManifest

# It has to serve as a file's name, and in a git tag.
_NAME = re.compile(r"(?=.{1,60}$)[A-Za-z0-9]+(?:[._+-][A-Za-z0-9]+)*")


def release_corpus(name: str, place: WorkspacePair, out: Path, with_models: bool = True) -> str:
    """Release a pair's corpus under a name, and return what to tell the user."""
    _check_options(name, place, out)
    corpus = CorpusManifest.read(place.corpus)
    cache = check_current(place)
    title = f"{corpus.pair} {name}"
    release = find_record(place, name) or _describe(name, corpus, place.corpus)
    if release.corpus_version != corpus.version:
        raise JodiError(
            f"{title} is the name of other data: version {release.corpus_version[:12]}, and not "
            f"today's {corpus.version[:12]}. Choose a new name."
        )
    personal = count_personal_data(place.corpus)
    before = [each for each in read_records(place) if each.released_at < release.released_at]
    changes = describe_changes(release, before[-1] if before else None, place.corpus, cache)
    models = models_trained_on(place, corpus.version) if with_models else {}
    released = Released(name, release.released_at[:10], _authors(corpus), sum(personal.values()))

    def write_files(folder: Path) -> None:
        (folder / "CHANGES.md").write_bytes(changes.encode())
        (folder / "CITATION.cff").write_bytes(_citation(corpus, released))
        for model, trained_on in models.items():
            write_model(model, trained_on, folder / MODELS / model.name, f"the release {title}")

    export_corpus(place.corpus, out, "hub", released, write_files)
    write_record(place, release)

    said = [f"Released {title}, version {corpus.version[:12]}, in {out}"]
    said += [f"  with the model and its card in {out / MODELS / model.name}" for model in models]
    if personal:
        counts = ", ".join(f"{source} {count:,}" for source, count in personal.items())
        said.append(
            f"{sum(personal.values()):,} downloaded rows have a phone number, an e-mail address or "
            f"a handle: {counts}. To mask them, set `mask_personal: true` on those sources."
        )
    if local := [s.name for s in corpus.sources if s.name in read_section("local_sources")]:
        said.append(f"It has the rows of {', '.join(local)}. Check that you may share them.")
    said += describe_licence(corpus.licence)
    said.append("To be able to come back to it, run:")
    said.append(
        f'  git add --all && git commit -m "Release {title}" && git tag {corpus.pair}-{name}'
    )
    return "\n".join(said)


def _check_options(name: str, place: WorkspacePair, out: Path) -> None:
    if not _NAME.fullmatch(name):
        raise JodiError(f"{name!r} cannot name a release. Use letters, digits and dots, as in 1.0.")
    for folder in (CORPORA, MODELS, TOKENIZERS):
        if out.resolve().is_relative_to(place.root / folder):
            raise JodiError(f"{out} lies in {folder}/, which is the graph's. Choose another --out.")


def _describe(name: str, corpus: CorpusManifest, folder: Path) -> Release:
    people = {source.name: source.credit for source in corpus.sources if source.is_contributor}
    by_source = Counter[str]()
    for origin in corpus.origins.values():
        source = people.get(origin.source or "") or origin.source or CONTRIBUTIONS
        by_source[source] += sum(origin.sizes.values())
    files = {}
    for split in SPLITS:
        with (folder / f"{split}.parquet").open("rb") as file:
            files[split] = hashlib.file_digest(file, "md5").hexdigest()
    return Release(
        name=name,
        corpus_version=corpus.version,
        released_at=datetime.now(UTC).isoformat(timespec="milliseconds"),
        sizes=corpus.sizes,
        by_source=dict(by_source),
        files=files,
    )


def _authors(corpus: CorpusManifest) -> list[str]:
    """List those who made the rows, with the contributors first."""
    terms = corpus.terms_of_rows()
    terms.sort(key=lambda each: not each.name.startswith(CONTRIBUTIONS))
    credits = dict.fromkeys(each.credit for each in terms if each.credit)
    return list(credits) or ["The contributors"]


def _citation(corpus: CorpusManifest, released: Released) -> bytes:
    """Write the Citation File Format, which GitHub and Zenodo read."""
    content = {
        "cff-version": "1.2.0",
        "message": "If you use this corpus, cite it, and cite the sources that its card lists.",
        "type": "dataset",
        "title": f"{title_of(corpus)} sentence pairs",
        "version": released.name,
        "date-released": released.date,
        "authors": [{"name": author} for author in released.authors],
        "identifiers": [
            {"type": "other", "value": corpus.version, "description": "The corpus version"}
        ],
    }
    text = io.BytesIO()
    YAML().dump(content, text)
    return text.getvalue()
