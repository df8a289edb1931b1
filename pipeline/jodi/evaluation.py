"""Score a model on a corpus's test split."""

from pathlib import Path
from typing import Any

from jodi.scoring import score
from jodi.summary import SAMPLE_NOTICE
from jodi.translator import Translator
from jodi_trainer.corpus import Corpus
from jodi_trainer.errors import JodiError
from jodi_trainer.search import DEFAULT_BEAM


def evaluate(model: Path, corpus_folder: Path, beam: int = DEFAULT_BEAM) -> dict[str, Any]:
    translator = Translator(model)
    corpus = Corpus(corpus_folder, translator.manifest["direction"])
    sources, references = corpus.read("test")
    if not sources:
        raise JodiError(f"{corpus_folder} has an empty test split. Add sentences or a test set.")
    return {
        "direction": translator.manifest["direction"],
        **score(translator.translate(sources, beam), references, translator.target),
        "pairs": len(sources),
        "beam": beam,
        "corpus_version": corpus.manifest["version"],
        "trained_on_version": translator.manifest["corpus_version"],
        "sample": corpus.manifest["sample"] or translator.manifest["sample"],
    }


def describe_scores(scores: dict[str, Any]) -> str:
    title = f"{scores['direction']} on {scores['pairs']:,} test pairs, beam {scores['beam']}"
    if scores["pretokenizer"] != "none":
        title += f", tokenised with {scores['pretokenizer']}"
    return (
        (f"{title} ({SAMPLE_NOTICE})" if scores["sample"] else title)
        + f"\n  chrF++ {scores['chrf++']:6.2f}  {scores['chrf++_signature']}"
        + f"\n  BLEU   {scores['bleu']:6.2f}  {scores['bleu_signature']}"
    )
