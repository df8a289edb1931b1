"""A released model: a copy of its folder, with a card."""

import shutil
from pathlib import Path

from jodi.config.layout import CORPORA, MODELS, WITHDRAWN
from jodi.corpus.report.hub_metadata import hub_metadata
from jodi.corpus.report.licences import describe_licence, weigh_licences
from jodi.corpus.report.pages import render
from jodi.curate.withdrawn import has_learnt_withdrawn
from jodi.curate.workspace_pair import WorkspacePair
from jodi.models.evaluate.evaluation import AllSeenError, directions_to_test, evaluate
from jodi.models.evaluate.scoring import Scores
from jodi.text.languages import Language
from jodi_formats.artifacts import MANIFEST
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.model import ModelManifest
from jodi_formats.model_folder import (
    CONFIG,
    CURVE,
    METRICS,
    ORDINARY_WORDS,
    TOKENIZER,
    WEIGHTS,
    read_model_info,
)
from jodi_formats.seen import SEEN

# Not retrain.json, which quotes sentences, nor whatever else someone has put in the folder.
_FILES = (MANIFEST, WEIGHTS, CONFIG, METRICS, CURVE, SEEN, ORDINARY_WORDS)


def models_trained_on(place: WorkspacePair, version: str) -> dict[Path, Path]:
    """Map each model that trained on this version, or on a corpus made from it, to that corpus."""
    corpora = {}
    for folder in filter(CorpusManifest.is_in, sorted((place.root / CORPORA).glob("*"))):
        corpus = CorpusManifest.read(folder)
        if version in (corpus.version, corpus.derived_from.get(place.pair.name)):
            corpora[corpus.version] = folder
    models = filter(ModelManifest.is_in, sorted((place.root / MODELS).glob("*")))
    versions = {model: ModelManifest.read(model).corpus_version for model in models}
    return {
        model: corpora[version]
        for model, version in versions.items()
        if version in corpora
        and not has_learnt_withdrawn(model, corpora[version], place.root / WITHDRAWN)
    }


def write_model(model: Path, corpus: Path, out: Path, release: str) -> None:
    """Copy a model to `out`, score it on its corpus, and write its card there."""
    manifest = read_model_info(model).manifest  # which checks that it is whole
    shutil.copytree(model / TOKENIZER, out / TOKENIZER, copy_function=shutil.copyfile)
    for name in _FILES:
        if (model / name).exists():
            shutil.copyfile(model / name, out / name)
    trained_on = CorpusManifest.read(corpus)
    terms = trained_on.terms_of_rows()
    licence = weigh_licences(terms)
    languages = [Language.from_row(row) for row in manifest.languages.values()]
    content = {
        "name": model.name,
        "release": release,
        "model": manifest,
        "corpus": trained_on,
        "metadata": hub_metadata(languages, licence),
        "licence": describe_licence(licence),
        "terms": terms,
        "scores": _scores(model, corpus),
    }
    card = render("model-card.md.jinja", content)
    (out / "README.md").write_text(card, encoding="utf-8", newline="\n")


def _scores(model: Path, corpus: Path) -> list[Scores]:
    results = []
    for direction in directions_to_test(model, corpus):
        try:
            results.append(evaluate(model, corpus, direction=direction))
        except AllSeenError:  # the card then says that it has no score
            continue
    return results
