"""chrF++ and BLEU, computed as IndicTrans2 computes them."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

from indicnlp.normalize.indic_normalize import IndicNormalizerFactory
from indicnlp.tokenize.indic_tokenize import trivial_tokenize
from sacrebleu import BLEU, CHRF
from sacrebleu.metrics.base import Metric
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
    for name, metric in _metrics(bool(language.indic_nlp)).items():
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
    metrics = _metrics(bool(language.indic_nlp))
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


class _CountingOnce(Metric):
    """Makes a metric keep each pair's counts of n-grams, which are nearly all of its work.

    A pair is scored in its test set, in its group of lengths, and again for the bootstrap.
    """

    @cached_property
    def _counts(self) -> dict[tuple[str, str], Any]:
        return {}

    def _extract_corpus_statistics(self, hypotheses: Sequence[str], references: Any) -> Any:
        pairs = list(zip(hypotheses, references[0], strict=True))
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in self._counts]:
            new_hypotheses, new_references = zip(*new, strict=True)
            counts = super()._extract_corpus_statistics(new_hypotheses, [new_references])
            self._counts.update(zip(new, counts, strict=True))
        return [self._counts[pair] for pair in pairs]


class _Chrf(_CountingOnce, CHRF):
    """sacrebleu's chrF."""


class _Bleu(_CountingOnce, BLEU):
    """sacrebleu's BLEU."""


@cache
def _metrics(is_tokenised: bool) -> dict[str, Any]:
    bleu = _Bleu(tokenize="none" if is_tokenised else "13a", force=True)
    return {"chrf++": _Chrf(word_order=2), "bleu": bleu}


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
    return [list(map(_indic_tokeniser(code), lines)) for lines in simple]


@cache
def _indic_tokeniser(code: str) -> Callable[[str], str]:
    """Return the function that normalises and tokenises a line, and remembers the result."""
    # The library's whole normaliser, damage and all: published scores are made with it.
    library = IndicNormalizerFactory().get_normalizer(code)
    return cache(lambda line: " ".join(trivial_tokenize(library.normalize(line), code)))
