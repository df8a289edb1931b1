"""chrF++ and BLEU, computed as IndicTrans2 computes them."""

from collections.abc import Sequence
from typing import Any

from indicnlp.normalize.indic_normalize import IndicNormalizerFactory
from indicnlp.tokenize.indic_tokenize import trivial_tokenize
from sacrebleu import BLEU, CHRF

from jodi.languages import Language
from jodi.text.normalise import normalise
from jodi_trainer.errors import JodiError


def score(
    hypotheses: Sequence[str], references: Sequence[str], language: Language
) -> dict[str, Any]:
    """Score translations into `language` against one reference each."""
    # sacrebleu would stop at the shorter list, without a word.
    if len(hypotheses) != len(references) or not references:
        raise JodiError(
            f"Cannot score {len(hypotheses)} translations against {len(references)} references: "
            "there must be as many of each, and at least one."
        )
    hypotheses, references = _prepare(hypotheses, language), _prepare(references, language)
    bleu = BLEU(tokenize="none" if language.indic_nlp else "13a", force=True)
    scores: dict[str, Any] = {}
    for name, metric in (("chrf++", CHRF(word_order=2)), ("bleu", bleu)):
        scores[name] = round(metric.corpus_score(hypotheses, [references]).score, 2)
        scores[f"{name}_signature"] = str(metric.get_signature())
    scores["pretokenizer"] = "indic-nlp-library" if language.indic_nlp else "none"
    return scores


def _prepare(texts: Sequence[str], language: Language) -> list[str]:
    texts = normalise(texts, language)
    if not (code := language.indic_nlp):
        return texts
    # The library's whole normaliser, damage and all: published scores are made with it.
    library = IndicNormalizerFactory().get_normalizer(code)
    return [" ".join(trivial_tokenize(library.normalize(text), code)) for text in texts]
