import pytest
import torch
from torch.nn import functional

from jodi_formats.tokenizer.vocabulary import PAD
from jodi_trainer.models.layers import Dropout
from jodi_trainer.models.transformer import Transformer, TransformerArchitecture

pytestmark = pytest.mark.usefixtures("full_precision")


def test_dropout_drops_its_share_and_differs_each_time():
    dropout, ones = Dropout(0.25), torch.ones(100, 500)
    first, second = dropout(ones), dropout(ones)
    assert float((first == 0).float().mean()) == pytest.approx(0.25, abs=0.01)
    assert float(first.mean()) == pytest.approx(1, abs=0.02)
    assert not first.equal(second)
    assert dropout.eval()(ones).equal(ones)


def test_cached_steps_equal_a_whole_pass_and_padding_changes_nothing():
    model = Transformer(TransformerArchitecture(30, 2, 2, 32, 64, 4)).eval()
    source, previous = torch.randint(4, 30, (3, 5)), torch.randint(4, 30, (3, 7))
    whole = (model(source, previous) @ model.embedding.weight.T).log_softmax(-1)
    state = model.encode(functional.pad(source, (0, 4), value=PAD))
    stepped = torch.stack([model.step(tokens, state) for tokens in previous.T], 1)
    torch.testing.assert_close(stepped, whole, atol=1e-4, rtol=1e-4)
