"""`jodi show`: each corpus's kept and rejected rows, and a few translations."""

from pathlib import Path

import polars as pl

from jodi.config.layout import CORPORA, MODELS, built_corpora, find_workspace
from jodi.corpus.report.summary import summarise
from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest

_TRANSLATIONS = 2


def show_workspace(folder: Path) -> None:
    """Print a summary of each corpus and each model in the workspace around a folder."""
    workspace = find_workspace(folder) or folder
    corpora = built_corpora(workspace)
    if not corpora:
        raise JodiError(f"{workspace} has no built corpus. Run `dvc repro` there first.")
    for corpus in corpora:
        _show_corpus(corpus)
    for path in sorted((workspace / MODELS).glob(f"*/{MANIFEST}")):
        _show_model(path.parent, workspace)


def _show_corpus(folder: Path) -> None:
    print(summarise(CorpusManifest.read(folder)))
    print("  one row for each reason:")
    rejected = pl.read_parquet(folder / "rejected.parquet", glob=False)
    examples = rejected.unique("reason", keep="first", maintain_order=True)
    for english, other, origin, line, reason in examples.iter_rows():
        print(f"    {reason} ({origin}:{line}): {english[:40]} | {other[:40]}")
    print()


def _show_model(folder: Path, workspace: Path) -> None:
    from jodi.models.translate.translator import Translator  # slow to import

    translator = Translator(folder)
    source = translator.source.code
    target = translator.target.code
    other = target if source == "en" else source
    corpus = workspace / CORPORA / f"en-{other}"
    print(f"Model {folder.name}")
    for split, label in (("train", "seen in training"), ("validation", "unseen")):
        rows = pl.read_parquet(corpus / f"{split}.parquet", n_rows=_TRANSLATIONS, glob=False)
        sentences = rows[source].to_list()
        translations = translator.translate(sentences)
        for sentence, translation, reference in zip(
            sentences, translations, rows[target], strict=True
        ):
            print(f"  {label}: {sentence}\n    model:  {translation}\n    corpus: {reference}")
    print()
