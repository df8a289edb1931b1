import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn import functional

from jodi_formats.corpus import Corpus
from jodi_formats.tokenizer.vocabulary import PAD
from jodi_trainer.data.batches import Examples, cut_into_batches
from jodi_trainer.decoding.search import translate
from jodi_trainer.models.checkpoint import load_checkpoint
from jodi_trainer.models.layers import Dropout
from jodi_trainer.models.transformer import Architecture, Transformer
from jodi_trainer.training.loss import ProjectedCrossEntropy
from jodi_trainer.training.optimiser import orthogonalise


@pytest.fixture(autouse=True)
def full_precision(monkeypatch):
    """bf16 rounding would blur the comparisons here."""
    monkeypatch.setattr("jodi_trainer.device.product_dtype", lambda _: torch.float32)
    torch.manual_seed(0)


def test_the_loss_has_the_gradient_of_smoothed_cross_entropy():
    output, weight = torch.randn(9, 8, requires_grad=True), torch.randn(20, 8, requires_grad=True)
    labels = torch.randint(20, (9,))
    ours = ProjectedCrossEntropy.apply(output, weight, labels, 0.1, 0)
    logits = output @ weight.T
    smoothed = functional.cross_entropy(logits, labels, label_smoothing=0.1, reduction="sum")
    torch.testing.assert_close(ours, functional.cross_entropy(logits, labels, reduction="sum"))
    torch.testing.assert_close(
        torch.autograd.grad(ours / 3, (output, weight)),
        torch.autograd.grad(smoothed / 3, (output, weight)),
    )


def test_consistency_draws_each_pass_towards_the_other():
    output, weight = torch.randn(8, 6, requires_grad=True), torch.randn(20, 6)
    labels, logits = torch.randint(20, (4,)).repeat(2), output @ weight.T
    other = logits.detach().softmax(-1).roll(4, 0)
    own, drawn = (functional.cross_entropy(logits, to, reduction="sum") for to in (labels, other))
    ours = ProjectedCrossEntropy.apply(output, weight, labels, 0, 0.5)
    torch.testing.assert_close(*(torch.autograd.grad(x, output) for x in (ours, own + drawn / 2)))


@pytest.mark.parametrize("shape", [(3, 32, 96), (3, 96, 32)])
def test_orthogonalising_evens_out_the_singular_values(shape):
    matrices = torch.randn(shape) * torch.linspace(0.001, 0.01, shape[2])
    values = torch.linalg.svdvals(orthogonalise(matrices))
    assert values.min() > 0.6 and values.max() < 1.3


def test_dropout_drops_its_share_and_differs_each_time():
    dropout, ones = Dropout(0.25), torch.ones(100, 500)
    first, second = dropout(ones), dropout(ones)
    assert float((first == 0).float().mean()) == pytest.approx(0.25, abs=0.01)
    assert float(first.mean()) == pytest.approx(1, abs=0.02)
    assert not first.equal(second)
    assert dropout.eval()(ones).equal(ones)


def test_cached_steps_equal_a_whole_pass_and_padding_changes_nothing():
    model = Transformer(Architecture(30, 2, 2, 32, 64, 4)).eval()
    source, previous = torch.randint(4, 30, (3, 5)), torch.randint(4, 30, (3, 7))
    whole = (model(source, previous) @ model.embedding.weight.T).log_softmax(-1)
    state = model.encode(functional.pad(source, (0, 4), value=PAD))
    stepped = torch.stack([model.step(tokens, state) for tokens in previous.T], 1)
    torch.testing.assert_close(stepped, whole, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("beam", [1, 4])
def test_batched_search_equals_one_sentence_at_a_time(sample_model, sample_corpus, beam):
    checkpoint = load_checkpoint(sample_model)
    model, tokenizer = checkpoint.model.cpu(), checkpoint.tokenizer
    sources, _ = Corpus(sample_corpus, "en-hi").read("test")
    together = translate(model, tokenizer, sources, beam)
    assert together == [translate(model, tokenizer, [source], beam)[0] for source in sources]
    assert len(set(together)) > len(sources) / 2


@given(st.lists(st.integers(1, 60), max_size=80), st.integers(20, 200))
def test_batches_hold_every_sentence_once_and_fit(lengths, tokens):
    lengths = np.array(lengths, np.int64)
    batches = list(cut_into_batches(np.arange(len(lengths)), lengths, tokens))
    assert [row for batch in batches for row in batch] == list(range(len(lengths)))
    assert all(len(b) == 1 or len(b) * lengths[b].max() <= tokens for b in batches)


def test_batches_have_little_padding(sample_model, sample_corpus):
    sources, targets = Corpus(sample_corpus, "en-hi").read("train")
    examples = Examples(sources * 30, targets * 30, load_checkpoint(sample_model).tokenizer)
    rows = examples.epoch(1024, np.random.default_rng(0))
    batches = [examples.batch(batch, torch.device("cpu")) for batch in rows]
    real = len(examples.source.ids) + len(examples.target.ids)
    assert real / sum(batch.source.numel() + batch.previous.numel() for batch in batches) > 0.9
