"""Each family as a tiny model with random weights, and its real tokenizer class."""

import io
import json
import shutil
from pathlib import Path

import pytest
import torch
import transformers as hf
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

import jodi
from jodi.commands.build import build_from_files
from jodi.commands.train import train_model
from jodi.evaluation import evaluate
from jodi_trainer.checkpoint import load_checkpoint
from jodi_trainer.recipe import choose_recipe
from support import SAMPLE, Built, run

FAMILIES = ["t5", "marian", "nllb"]
LAYERS = {
    f"{side}_{name}": n
    for side in ("encoder", "decoder")
    for name, n in {"layers": 1, "attention_heads": 2, "ffn_dim": 64}.items()
}


def make_base(family, texts, folder):
    folder.mkdir()
    torch.manual_seed(0)
    proto = io.BytesIO()
    options = {"vocab_size": 400, "hard_vocab_limit": False, "character_coverage": 1.0}
    SentencePieceTrainer.train(
        sentence_iterator=iter(texts), model_writer=proto, minloglevel=2, **options
    )
    pieces = SentencePieceProcessor(model_proto=proto.getvalue())
    scored = [(pieces.id_to_piece(n), pieces.get_score(n)) for n in range(3, len(pieces))]
    if family == "t5":
        own = hf.T5Tokenizer([("<pad>", 0), ("</s>", 0), ("<unk>", 0), *scored], extra_ids=2)
        shape = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 2}
        config = hf.T5Config(vocab_size=len(own) + 5, decoder_start_token_id=0, **shape)
    elif family == "marian":
        names = ["</s>", "<unk>", ">>hin<<", *dict(scored), "<pad>"]
        (folder / "spm").write_bytes(proto.getvalue())
        (folder / "ids").write_text(json.dumps({name: n for n, name in enumerate(names)}))
        own = hf.MarianTokenizer(*(str(folder / name) for name in ("spm", "spm", "ids")))
        ids = dict.fromkeys(("pad_token_id", "decoder_start_token_id"), len(names) - 1)
        config = hf.MarianConfig(vocab_size=len(names), d_model=32, eos_token_id=0, **ids, **LAYERS)
    else:
        bpe = Tokenizer(models.BPE())
        bpe.pre_tokenizer = pre_tokenizers.Metaspace()
        special = ["<s>", "<pad>", "</s>", "<unk>"]
        bpe.train_from_iterator(texts, trainers.BpeTrainer(vocab_size=400, special_tokens=special))
        learnt = json.loads(bpe.to_str())["model"]
        own = hf.NllbTokenizer(learnt["vocab"], list(map(tuple, learnt["merges"])))
        config = hf.M2M100Config(vocab_size=len(own), d_model=32, **LAYERS)
    model = hf.AutoModelForSeq2SeqLM.from_config(config)
    if family == "marian":
        model.final_logits_bias.normal_()
    model.save_pretrained(folder)
    own.save_pretrained(folder)
    return str(folder)


@pytest.fixture
def texts(sample_corpus):
    return [side for pair in Built.read(sample_corpus).pairs() for side in pair]


@pytest.mark.parametrize("family", FAMILIES)
def test_the_stored_model_computes_what_transformers_does(family, texts, sample_corpus):
    base = make_base(family, texts, Path("base"))
    recipe = choose_recipe("default", {"base": base, "steps": 1, "learning_rate": 1e-12})
    train_model([sample_corpus], "en-hi", Path("m"), recipe)
    theirs = hf.AutoModelForSeq2SeqLM.from_pretrained(base).eval()
    own = hf.AutoTokenizer.from_pretrained(base, src_lang="eng_Latn", tgt_lang="hin_Deva")
    shutil.rmtree(base)
    english, hindi = texts[:2]
    given = own(">>hin<< " * (family == "marian") + english, text_target=hindi, return_tensors="pt")
    stored = load_checkpoint(Path("m"))
    tokenizer, model = stored.tokenizer, stored.model.cpu()
    source = torch.tensor([[*tokenizer.source.encode([english])[0], tokenizer.source.end]])
    previous = torch.tensor([[stored.aim.tag, *tokenizer.target.encode([hindi])[0]]])
    assert source.equal(given["input_ids"])
    assert tokenizer.target.decode(previous[0, 1:].tolist()) == hindi
    wanted = theirs(**given).logits[:, -previous.shape[1] :].log_softmax(-1)
    whole = (model(source, previous) @ model.projection.T).log_softmax(-1)
    state = model.encode(torch.nn.functional.pad(source, (0, 3), value=tokenizer.source.pad))
    stepped = torch.stack([model.step(tokens, state) for tokens in previous.T], 1)
    torch.testing.assert_close(whole, wanted, atol=1e-4, rtol=1e-4)
    torch.testing.assert_close(stepped, wanted, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("family", FAMILIES)
def test_it_learns_continues_and_serves_the_usual_commands(
    family, texts, sample_corpus, monkeypatch
):
    monkeypatch.setattr("jodi_trainer.device.product_dtype", lambda _: torch.float32)
    base = make_base(family, texts, Path("base"))
    recipe = choose_recipe("default", {"base": base, "steps": 20, "learning_rate": 0.05})
    first = train_model([sample_corpus], "en-hi", Path("m"), recipe)
    second = train_model([sample_corpus], "en-hi", Path("m"), recipe, previous=Path("m"))
    assert second["train_loss"] < first["train_loss"]
    translator, sources = jodi.Translator("m"), ["Where is the shop?", "", "Go."]
    together = translator.translate(sources)
    assert together == [translator.translate(source) for source in sources]
    assert together[1] == "" and evaluate(Path("m"), sample_corpus, beam=1)["pairs"]
    seen = translator.attention(sources[0])
    assert {len(row) for row in seen.weights} == {len(seen.source)}


def test_a_base_that_cannot_spell_the_language_is_refused(texts, sample_corpus):
    base = make_base("t5", texts[::2], Path("base"))
    options = ["--direction=en-hi", "--out=m", f"--base={base}"]
    assert "cannot spell Hindi" in run("jodi", "train", sample_corpus, *options, check=False).stderr
    assert not Path("m").exists()


def test_other_mistakes_are_named(texts, sample_corpus):
    hf.GPT2Config().save_pretrained("gpt")
    base = make_base("t5", texts, Path("base"))
    shutil.copytree(base, "pickled")
    Path("pickled/model.safetensors").rename("pickled/pytorch_model.bin")
    build_from_files([SAMPLE / "en-te"], "en-te", Path("te"))
    for name, corpora, message in (
        ("gpt", [], "T5, Marian or NLLB"),
        ("someone/model", [], "JODI_MIRROR forbids"),
        ("pickled", [], "safetensors"),
        (base, [Path("te")], "one direction"),
    ):
        recipe = choose_recipe("default", {"base": name})
        with pytest.raises(jodi.JodiError, match=message):
            train_model([sample_corpus, *corpora], "en-hi", Path("m"), recipe)
