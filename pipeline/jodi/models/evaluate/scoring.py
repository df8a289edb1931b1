"""chrF++ and BLEU, computed as IndicTrans2 computes them."""

from collections.abc import Sequence
from typing import Any

from indicnlp.normalize.indic_normalize import IndicNormalizerFactory
from indicnlp.tokenize.indic_tokenize import trivial_tokenize
from sacrebleu import BLEU, CHRF
from sacrebleu.significance import PairedTest

from jodi.text.languages import Language
from jodi.text.normalise import normalise
from jodi_formats.errors import JodiError
from jodi_formats.simple_text import TextSetting, simplify

# Figures by name, as `jodi evaluate --json` prints them. docs/models.md lists the names.
Scores = dict[str, Any]


def score(
    hypotheses: Sequence[str],
    references: Sequence[str],
    language: Language,
    text: TextSetting = "full",
) -> Scores:
    """Score translations into `language` against one reference each."""
    hypotheses, references = _prepare([hypotheses, references], language, text)
    scores: Scores = {}
    for name, metric in _metrics(language).items():
        result = metric.corpus_score(hypotheses, [references])
        scores[name] = round(result.score, 2)
        scores[f"{name}_signature"] = str(metric.get_signature())
    for order in range(1, 5):  # BLEU-n uses the n-grams up to n, so BLEU-4 is BLEU
        counts, lengths = (result.counts, result.totals), (result.sys_len, result.ref_len)
        partial = BLEU.compute_bleu(*counts, *lengths, smooth_method="exp", max_ngram_order=order)
        scores[f"bleu-{order}"] = round(partial.score, 2)
    scores["pretokenizer"] = "indic-nlp-library" if language.indic_nlp else "none"
    return scores


def bootstrap(
    systems: Sequence[Sequence[str]],
    references: Sequence[str],
    language: Language,
    text: TextSetting,
) -> list[Scores]:
    """Return for each system half the 95% interval of each score, and its p-value."""
    # The paired bootstrap tests each system against the first.
    *prepared, references = _prepare([*systems, references], language, text)
    metrics = _metrics(language)
    test = PairedTest([("", system) for system in prepared], metrics, [references], "bs")
    _, *columns = test()[1].values()
    results: list[Scores] = [{} for _ in systems]
    for name, column in zip(metrics, columns, strict=True):
        result: Any
        for index, result in enumerate(column):
            # sacrebleu calls no difference at all highly significant.
            p_value = 1.0 if result.score == column[0].score else result.p_value  # type: ignore[union-attr]
            results[index][f"{name}_ci"] = round(float(result.ci), 2)
            results[index][f"{name}_p"] = round(p_value, 4) if index else None
    return results


def _metrics(language: Language) -> dict[str, Any]:
    bleu = BLEU(tokenize="none" if language.indic_nlp else "13a", force=True)
    return {"chrf++": CHRF(word_order=2), "bleu": bleu}


def _prepare(sets: list[Sequence[str]], language: Language, text: TextSetting) -> list[list[str]]:
    """Normalise and tokenise each set of lines alike. The last set holds the references."""
    # sacrebleu would stop at the shorter list, without a word.
    if len(set(map(len, sets))) > 1 or not sets[-1]:
        raise JodiError(
            f"Cannot score {len(sets[0])} translations against {len(sets[-1])} references: "
            "there must be as many of each, and at least one."
        )
    simple = [[simplify(line, text) for line in normalise(lines, language)] for lines in sets]
    if not (code := language.indic_nlp):
        return simple
    # The library's whole normaliser, damage and all: published scores are made with it.
    library = IndicNormalizerFactory().get_normalizer(code)
    return [
        [" ".join(trivial_tokenize(library.normalize(line), code)) for line in lines]
        for lines in simple
    ]
