import pytest
import torch

from jodi_formats.search_options import SearchOptions
from jodi_formats.tokenizer.vocabulary import BOS, Words
from jodi_trainer.decoding.repeats import Repeats


def cost_of(translation, source="x"):
    """What a search is charged for writing these words, one piece each."""
    vocabulary = Words(sorted(set(translation.split())), str)
    repeats = Repeats([source], vocabulary, SearchOptions(repeat_cost=1), torch.device("cpu"))
    tokens, first = torch.tensor([[[BOS]]]), torch.zeros(1, 1, dtype=torch.long)
    total = 0.0
    for piece in vocabulary.encode([translation])[0]:
        scores = torch.zeros(1, 1, len(vocabulary))
        repeats.charge(tokens, scores)
        total -= float(scores[0, 0, piece])
        repeats.advance(tokens, first[0], first, first + piece)
        tokens = torch.cat([tokens, first[:, :, None] + piece], 2)
    return total


@pytest.mark.parametrize(
    "translation",
    [
        "the cat sat on the mat",
        "it costs 1 0 0 0 0 0",
        "wait . . .",
        "pa la k k ad",
        "का घर , का पता",
    ],
)
def test_short_words_digits_and_punctuation_come_back_for_free(translation):
    assert cost_of(translation) == 0


def test_a_repeat_costs_more_the_longer_and_the_nearer_it_is():
    costs = [
        cost_of("where is my phone and your phone"),
        cost_of("where is my phone and my phone"),
        cost_of("where is my phone my phone"),
        cost_of("where is my phone my phone my phone"),
    ]
    assert costs == sorted(set(costs)) and cost_of("the the cat") > 0


def test_what_the_source_repeats_is_free_once():
    source = "Slowly, slowly he came."
    assert cost_of("dheere dheere aaya", source) == 0 < cost_of("dheere dheere aaya")
    assert cost_of("dheere dheere dheere aaya", source) > 0
    assert cost_of("ta ta", "Tata") == 0 < cost_of("ta ta")
