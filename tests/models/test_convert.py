import runpy
import shutil
import sys
from pathlib import Path
from random import Random

import pytest

import jodi
from jodi.export.artifact import export_artifact
from jodi.models.convert import export_model
from jodi.models.evaluate.evaluation import evaluate
from jodi.models.train import train_model
from jodi.models.translate.engines import exported as exported_engine
from jodi_formats.recipe import choose_recipe
from support import ROOT, Built, assert_carries, run

STORED = ROOT / "tests/formats"
KHASI, ENGLISH = "Ym don um ha ka ïing.", "There is no water in the house."


@pytest.mark.parametrize("direction", ["kha-en", "en-kha"])
def test_it_scores_as_the_torch_model_does(direction):
    model, corpus = STORED / "0.3.0/model", STORED / "0.1.0/corpus"
    export_model(model, Path("out"), direction)
    ours, exported = (
        evaluate(m, corpus, split="train", direction=direction) for m in (model, Path("out"))
    )
    assert exported["chrf++"] == pytest.approx(ours["chrf++"], abs=0.5)
    assert exported["seen_in_training"] == ours["seen_in_training"] > 0


@pytest.mark.parametrize("release", sorted(path.name for path in STORED.glob("0.*")))
def test_every_releases_model_exports_and_runs_without_torch(release):
    export_model(STORED / release / "model", Path("out"))
    script = "import sys; sys.modules['torch'] = None; from jodi.cli import main; main()"
    done = run(sys.executable, "-c", script, "translate", "out", stdin=f"{KHASI} 😀\n\n".encode())
    assert done.stdout == f"{ENGLISH} 😀\n\n"


def test_it_carries_items_and_places_marks_as_the_torch_model_does():
    export_model(STORED / "0.3.0/model", Path("out"))
    ours, exported = jodi.Translator(STORED / "0.3.0/model"), jodi.Translator("out")
    assert_carries(exported)
    marked = "I <b>mei</b> jong nga i don ha ïing *mynta ka sngi*."
    wanted = "My <b>mother</b> is at home *today*."
    assert exported.translate(marked) == ours.translate(marked) == wanted


def test_the_reward_goes_into_the_weights_and_halves_the_default_beam():
    old, corpus = STORED / "0.4.0/export", STORED / "0.4.0/corpus"
    shutil.copytree(old, "out")
    manifest = export_model(STORED / "0.4.0/model", Path("out"))  # over an earlier release's
    assert (manifest.character_bias, manifest.recipe.beam) == (pytest.approx(0.24), 4)
    beams = [
        evaluate(model, corpus, beam)["beam"]
        for model, beam in [(old, None), (Path("out"), None), (Path("out"), 5)]
    ]
    assert beams == [4, 2, 5]
    # The end spells nothing, so it is the less likely to cut a sentence short.
    before, after = (
        jodi.Translator(model)._engine.piece_scores([KHASI], ["There is no"])[0][-1]
        for model in (old, "out")
    )
    assert after < before - 0.2


def test_a_line_translates_alike_alone_among_others_and_with_pauses(sample_model):
    export_model(sample_model, Path("out"))
    translator = jodi.Translator("out")
    lines = [english for english, _ in Built.read(STORED / "0.4.0/corpus").pairs("train")[:30]]
    pauses = []
    alone = [translator.translate(line) for line in lines]
    assert alone == translator.pausing(lambda: pauses.append(1)).translate(lines)
    # A batch shares its padding and its vocabulary, which can tip a close call of so weak a model.
    assert sum(map(str.__eq__, alone, translator.translate(lines))) >= 27
    assert len(pauses) >= len(lines)
    ranked = translator.n_best(lines[0], 3)
    assert len({text for text, _ in ranked}) == 3
    assert [score for _, score in ranked] == sorted((score for _, score in ranked), reverse=True)


def test_it_runs_without_jodi_as_the_manual_shows(capsys):
    export_model(STORED / "0.4.0/model", Path("small-model"))
    example = (ROOT / "docs/export.md").read_text("utf-8").split("```python\n")[-1].split("```")[0]
    plain = KHASI.replace("ï", "i")
    Path("example.py").write_text(example.replace("Where are you going?", plain), "utf-8")
    runpy.run_path("example.py")
    assert capsys.readouterr().out == f"{ENGLISH}\n"


def test_damaged_weights_and_a_missing_gpu_are_refused(monkeypatch):
    export_model(STORED / "0.4.0/model", Path("out"))
    with monkeypatch.context() as patch:
        patch.setenv("JODI_DEVICE", "cuda:99")
        with pytest.raises(jodi.JodiError, match=r"finds no GPU|no device cuda:99"):
            jodi.Translator("out")
    vocabulary_map = Path("out/vmap.txt").rename("vmap.txt")
    with pytest.raises(jodi.JodiError, match=r"vmap\.txt is damaged or missing"):
        jodi.Translator("out")
    vocabulary_map.rename("out/vmap.txt")
    content = bytearray(Path("out/model.bin").read_bytes())
    content[len(content) // 2] ^= 1
    Path("out/model.bin").write_bytes(content)
    with pytest.raises(jodi.JodiError, match=r"model\.bin is damaged"):
        jodi.Translator("out")


def test_what_cannot_be_exported_is_refused(sample_corpus, sample_model):
    train_model(
        [sample_corpus], "en-hi", Path("gru"), choose_recipe("gru", {"steps": 1, "width": 8})
    )
    for source, out, form, message in [
        (Path("gru"), Path("out"), None, "Only Jodi's own Transformer"),
        (sample_model, Path("out"), "tsv", "is a model"),
        (sample_model, sample_model, None, "left alone"),
        (sample_corpus, Path("out"), "ctranslate2", "Choose from text"),
        (Path("nothing"), Path("out"), None, "neither"),
    ]:
        with pytest.raises(jodi.JodiError, match=message):
            export_artifact(source, out, form, None)
    assert not Path("out").exists()


def test_it_says_nothing_twice_unless_the_source_does(monkeypatch):
    monkeypatch.setattr("jodi.models.convert._REWARD_IN_WEIGHTS", 5)  # so that it runs on
    export_model(STORED / "0.4.0/model", Path("out"))
    translator = jodi.Translator("out")
    words = f"{KHASI.lower()} nga phi u i ki ban leit bam shnong".split()
    lines = [" ".join(Random(seed).sample(words, 12)) for seed in range(40)]

    def repeating():
        found = translator.translate(lines, whole_lines=True)
        trigrams = [list(zip(w, w[1:], w[2:], strict=False)) for w in map(str.split, found)]
        return sum(len(set(each)) < len(each) for each in trigrams)

    monkeypatch.setattr(exported_engine, "_REPETITION_PENALTY", 1)
    assert repeating() == 0
    monkeypatch.setattr(exported_engine, "_may_need_repeats", lambda source: True)
    assert repeating() > 0


@pytest.mark.parametrize(
    ("pieces", "needs"),
    [("▁i ▁have ▁ 2 ▁cats", False), ("▁pay ▁ 1 0 0 0", True), ("▁new ▁york ▁or ▁new ▁york", True)],
)
def test_long_numbers_and_repeated_names_may_repeat_pieces(pieces, needs):
    assert exported_engine._may_need_repeats(pieces.split()) == needs
