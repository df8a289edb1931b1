from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from jodi import JodiError
from jodi.alignment.score import score_pairs
from jodi.corpus.from_files import build_from_files
from support import SHARED, build, lines, made_up_pairs, part, shared_pairs


def spoilt(pairs):
    """Every twentieth row takes a translation of about its length. Also returns their lines."""
    pairs, chosen = list(pairs), sorted(range(0, len(pairs), 20), key=lambda n: len(pairs[n][1]))
    others = [pairs[n][1] for n in chosen]
    for n, other in zip(chosen, others[1:] + others[:1], strict=True):
        pairs[n] = pairs[n][0], other
    return pairs, {n + 1 for n in chosen}


def test_the_size_of_a_block_of_links_changes_no_score(monkeypatch):
    english, other = pl.DataFrame([*made_up_pairs(200), ("", "")], orient="row")
    at_once = score_pairs(english, other)
    monkeypatch.setattr("jodi.alignment.score._LINKS_IN_A_BLOCK", 50)
    assert (score_pairs(english, other) == at_once).all() and at_once.mean() < 0


def scored(pairs, origin="a", scorer="learned"):
    return replace(part(pairs, origin), scorer=scorer)


def low(built, origin="a"):
    return {line for line, reason in built.reasons(origin).items() if reason == "low_score"}


def test_a_large_corpus_loses_its_wrong_pairs_only_when_asked():
    pairs, wrong = spoilt(made_up_pairs(6000))
    found = low(build(scored(pairs)))
    assert len(found & wrong) > 0.85 * len(wrong) and len(found - wrong) < 30
    assert not low(build(part(pairs)))


def test_a_small_corpus_keeps_them_for_review():
    pairs, wrong = spoilt(made_up_pairs(1500))
    Path("x.tsv").write_text(lines(pairs))
    manifest = build_from_files(
        [Path("x.tsv")], "en-hi", Path("out"), contributions={"score": True}
    )
    flagged = set(pl.read_parquet("out/review.parquet")["line"])
    assert "low_score" not in manifest.rejected and manifest.review == len(flagged)
    assert len(flagged & wrong) > 0.7 * len(wrong) and len(flagged - wrong) < 15
    assert "Rows to review" in Path("out/report.html").read_text()


def test_a_small_source_learns_from_the_others_and_their_pairs_are_trusted():
    pairs, wrong = spoilt(made_up_pairs(6400))
    built = build(scored(pairs[:400]), part(pairs[200:], "b"))
    assert not low(built, "b")
    assert low(built) and low(built) <= {line for line in wrong if line <= 200}


def test_the_order_of_files_does_not_matter():
    pairs, _ = spoilt(made_up_pairs(6000))
    one = build(scored(pairs[:100], "a"), scored(pairs[100:], "b"))
    other = build(scored(pairs[3000:], "a"), scored(pairs[:3000], "b"))
    assert one.manifest.version == other.manifest.version


def test_shards_score_like_the_whole(monkeypatch):
    english, other = pl.DataFrame(spoilt(made_up_pairs(4000))[0], orient="row")
    whole = score_pairs(english, other)
    monkeypatch.setattr("jodi.alignment.score._LINKS_AT_ONCE", 150_000)
    assert 0.9 < np.corrcoef(whole, score_pairs(english, other))[0, 1] < 1


@pytest.mark.parametrize("pairs", [[], [("", "")], [("One", "")], [("One", "एक")]])
def test_next_to_nothing_scores_zero(pairs):
    sides = pl.DataFrame(pairs, {"a": pl.String, "b": pl.String}, orient="row")
    assert score_pairs(*sides).tolist() == [0] * len(pairs)


@pytest.mark.shared
@pytest.mark.parametrize("pair", ["en-hi", "en-hinglish"])
def test_real_text(pair):
    pairs, wrong = spoilt(shared_pairs(SHARED / "splits" / pair / "train.tsv"))
    found = low(build(scored(pairs), pair=pair))
    assert len(found & wrong) > 0.75 * len(wrong) and len(found - wrong) < 0.01 * len(pairs)


WORDS = {"water": "पानी", "house": "घर", "book": "किताब"}


@pytest.fixture
def encoder():
    """A real sentence-transformers model that knows three words, in place of LaBSE's 1.8 GB."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer, pre_tokenizers
    from tokenizers.models import WordLevel

    vocabulary = {word: n for n, word in enumerate(["?", *WORDS, *WORDS.values()])}
    tokenizer = Tokenizer(WordLevel(vocabulary, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    weights = np.vstack([np.zeros(3), np.eye(3), np.eye(3)]).astype(np.float32)
    SentenceTransformer(modules=[StaticEmbedding(tokenizer, weights)]).save("encoder")
    return "encoder"


def test_a_pretrained_model_goes_through_the_same_rule(encoder):
    pairs = [*WORDS.items(), ("the water", "वह घर")]
    assert build(scored(pairs, scorer="labse"), labse_model=encoder).reasons("a") == {
        4: "dissimilar"
    }


def test_labse_is_refused_for_khasi_and_is_not_fetched_past_a_mirror():
    with pytest.raises(JodiError, match="not trained on Khasi"):
        build(scored([("I love you.", "Nga ieid ïa phi.")], scorer="labse"), pair="en-kha")
    with pytest.raises(JodiError, match="JODI_MIRROR forbids"):
        build(scored([("Water", "पानी")], scorer="labse"), labse_model="nobody/nothing")
