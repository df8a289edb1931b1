import json
import shutil
from pathlib import Path

import pytest
import sacrebleu

from jodi import JodiError, Translator
from jodi.corpus.from_files import build_from_files
from jodi.models.evaluate.comparison import compare
from jodi.models.evaluate.evaluation import evaluate
from jodi.models.evaluate.scoring import bootstrap, score
from jodi.models.evaluate.wording import describe_comparison, describe_scores
from jodi.models.train import train_model
from jodi.serve.heat_map import write_heat_map
from jodi_formats.recipe import Recipe, choose_recipe
from support import SAMPLE, Built, language, lines, made_up_pairs, run


@pytest.fixture(scope="module")
def gru(sample_corpus):
    recipe = choose_recipe("gru", {"width": 16, "steps": 2, "validations": 1})
    train_model([sample_corpus], "en-hi", sample_corpus.with_name("gru"), recipe)
    return sample_corpus.with_name("gru")


def test_models_meet_on_the_text_that_both_can_write(sample_corpus, sample_model, gru):
    first, second = json.loads(
        run("jodi", "compare", sample_model, gru, sample_corpus, "--json").stdout
    )
    assert (first["text"], first["beam"], second["beam"]) == ("simple", 4, 1)
    assert first["chrf++"] == evaluate(sample_model, sample_corpus, text="simple")["chrf++"]
    assert first["chrf++"] > second["chrf++"] + first["chrf++_ci"] and second["chrf++_p"] < 0.05
    assert "simplified text" in describe_comparison([first, second])


def test_the_bootstrap_tells_a_real_difference_from_none():
    references = [english for english, _ in made_up_pairs(200)]
    worse = [" ".join(line.split()[1:]) for line in references]
    nearly = [references[0], *worse[1:]]
    _, same, close, better = bootstrap(
        [worse, worse, nearly, references], references, language("en"), "full"
    )
    assert same["bleu_p"] == 1 and close["bleu_p"] > 0.05 and better["bleu_p"] < 0.01


def test_a_test_set_that_a_model_trained_on_is_refused(sample_corpus, sample_model, gru):
    english, _ = Built.read(sample_corpus).pairs("train")[0]
    Path("test.tsv").write_text(lines([(english.upper(), "कुछ और"), ("Quite new.", "बिलकुल नया।")]))
    build_from_files([SAMPLE / "en-hi"], "en-hi", Path("other"), test=[Path("test.tsv")])
    with pytest.raises(JodiError, match="trained on a side of 1 of the 2 test pairs"):
        compare([sample_model, gru], Path("other"))
    scores = evaluate(gru, Path("other"))
    assert (scores["pairs"], scores["seen_in_training"]) == (1, 1)
    assert [sample["source"] for sample in scores["samples"]] == ["Quite new."]
    assert "Left out: 1 of 2 test pairs" in describe_scores(scores)

    shutil.copytree(sample_model, "old", ignore=shutil.ignore_patterns("seen.*"))
    assert len(compare([Path("old"), gru], sample_corpus)) == 2
    with pytest.raises(JodiError, match="keeps no record"):
        compare([Path("old"), gru], Path("other"))


def test_khasi_typed_without_its_accents_is_seen():
    Path("train.tsv").write_text(
        lines((f"I see you {n}.", f"Nga ïohi ïa phi {n}.") for n in range(9))
    )
    Path("test.tsv").write_text(
        lines([("You are in sight.", "nga iohi ia phi 1"), ("Go.", "Leit.")])
    )
    Path("dev.tsv").write_text(lines([("Come.", "Wan.")]))
    build_from_files([Path("train.tsv")], "en-kha", Path("c"), [Path("dev.tsv")], [Path("dev.tsv")])
    train_model([Path("c")], "en-kha", Path("m"), Recipe(width=16, steps=1, validations=1))
    build_from_files([Path("train.tsv")], "en-kha", Path("other"), test=[Path("test.tsv")])
    with pytest.raises(JodiError, match="trained on a side of 1 of the 2 test pairs"):
        compare([Path("m"), Path("m")], Path("other"))


@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_bleu_1_to_4(order):
    hypotheses, references = (
        ["he went to his home today"],
        ["He went to his house, today and then."],
    )
    expected = sacrebleu.BLEU(max_ngram_order=order).corpus_score(
        hypotheses, [["he went to his house today and then"]]
    )
    assert score(hypotheses, references, language("en"), "simple")[f"bleu-{order}"] == round(
        expected.score, 2
    )


def test_accuracy_counts_words_and_padding_flatters_it(sample_corpus, sample_model):
    trained, tested = (evaluate(sample_model, sample_corpus, split=s) for s in ("train", "test"))
    assert trained["accuracy"] > tested["accuracy"] > 0
    assert trained["seen_in_training"] == trained["pairs"]
    pairs = Built.read(sample_corpus).pairs("test")
    wrong = (1 - tested["accuracy"]) * sum(len(hindi.split()) + 1 for _, hindi in pairs)
    assert tested["padded_accuracy"] == pytest.approx(1 - wrong / (31 * len(pairs)), abs=1e-3)
    assert sum(group["pairs"] for group in tested["by_length"].values()) == len(pairs)


def test_attention_goes_by_whole_words(sample_model):
    translator, sentence = Translator(sample_model), "Where is the <b>unheard-of</b> house?"
    found = translator.attention(sentence)
    assert found.source == [*sentence.split(), "<end>"]
    assert found.translation == [*translator.translate(sentence).split(), "<end>"]
    for row in found.weights:
        assert len(row) == len(found.source) and sum(row) == pytest.approx(1, abs=1e-4)
    write_heat_map(sample_model, sentence, Path("map.html"), None)
    assert "&lt;b&gt;unheard-of" in Path("map.html").read_text()


def test_heat_map_mistakes(sample_model, gru):
    Path("mine.html").write_text("Mine")
    for model, sentence, out, message in (
        (gru, "Hello", "a.html", "has no attention"),
        (sample_model, " ", "a.html", "Give one sentence"),
        (sample_model, "Hello", "mine.html", "left alone"),
    ):
        with pytest.raises(JodiError, match=message):
            write_heat_map(model, sentence, Path(out), None)
