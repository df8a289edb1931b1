import random

import pytest
import sacrebleu

from jodi import JodiError
from jodi.models.evaluate.scoring import score
from support import language


@pytest.mark.parametrize(
    ("hypothesis", "reference"),
    [("वह गया ।", "वह गया।"), ("वह कल घर गया ।", "वह कल घर गया।"), ("\u095bरा", "\u091c\u093cरा")],
)
def test_one_sentence_written_two_ways_scores_as_equal(hypothesis, reference):
    scores = score([hypothesis], [reference], language("hi"))
    assert scores == score([reference], [reference], language("hi"))
    assert scores["chrf++"] == 100
    assert "tok:none" in scores["bleu_signature"]
    assert "nw:2" in scores["chrf++_signature"]


def test_english_is_plain_sacrebleu():
    hypotheses, references = ["He went home, I think."], ["He went home, I believe."]
    scores = score(hypotheses, references, language("en"))
    assert scores["bleu"] == round(sacrebleu.corpus_bleu(hypotheses, [references]).score, 2)
    assert scores["chrf++"] == round(
        sacrebleu.corpus_chrf(hypotheses, [references], word_order=2).score, 2
    )
    assert "tok:13a" in scores["bleu_signature"]


def test_pairs_that_were_counted_before_score_as_in_plain_sacrebleu():
    draw = random.Random(1)
    lines = ["He went home.", "He went home, I think.", "She went out at night.", "Home!", ""]
    for _ in range(20):
        hypotheses, references = (draw.choices(lines, k=4) for _ in range(2))
        scores = score(hypotheses, references, language("en"))
        chrf = sacrebleu.corpus_chrf(hypotheses, [references], word_order=2)
        bleu = sacrebleu.corpus_bleu(hypotheses, [references])
        assert (scores["chrf++"], scores["bleu"]) == (round(chrf.score, 2), round(bleu.score, 2))


@pytest.mark.parametrize(("hypotheses", "references"), [(["a", "b"], ["a"]), ([], [])])
def test_missing_references_are_an_error(hypotheses, references):
    with pytest.raises(JodiError, match="as many of each"):
        score(hypotheses, references, language("en"))
