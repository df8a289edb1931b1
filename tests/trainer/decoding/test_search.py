import pytest

from jodi_formats.corpus import Corpus
from jodi_trainer.decoding.search import translate
from jodi_trainer.models.checkpoint import load_checkpoint

pytestmark = pytest.mark.usefixtures("full_precision")


@pytest.mark.parametrize("beam", [1, 4])
def test_batched_search_equals_one_sentence_at_a_time(sample_model, sample_corpus, beam):
    checkpoint = load_checkpoint(sample_model)
    model, tokenizer = checkpoint.model.cpu(), checkpoint.tokenizer
    options = checkpoint.search_options
    sources, _ = Corpus(sample_corpus, "en-hi").read("test")
    together = translate(model, tokenizer, sources, beam, options)
    assert together == [
        translate(model, tokenizer, [source], beam, options)[0] for source in sources
    ]
    assert len(set(together)) > len(sources) / 2
