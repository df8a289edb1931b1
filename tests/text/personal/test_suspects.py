import random

import polars as pl

from jodi.text.personal import mask
from jodi.text.personal.suspects import find_suspects

NUMBERS = "2345678|234 5678|२३४५६७८|+44 2079460|(011) 2303-4201|98765, 43210|9876543210|5|2002"
CUES = (
    "call|Ph:|mobno|ring me|my no|the number|Asha's number|number|pe call|is my number|[phone],|"
    "मेरा नंबर|पर कॉल|मो.|ఫోన్|నా నంబరు|సెల్|📞|a@b.com|@user|x at gmail. com|Rs|to|house|घर|-|+"
)


def suspects_among(pairs):
    return set(find_suspects(pl.DataFrame(pairs, orient="row")))


def test_every_pair_that_masking_changes_is_a_suspect():
    draw = random.Random(1)

    def text():
        words = draw.choices(NUMBERS.split("|"), k=draw.randint(0, 2))
        words += draw.choices(CUES.split("|"), k=draw.randint(0, 2))
        draw.shuffle(words)
        return draw.choice([" ", " ", ""]).join(words)

    pairs = [[text(), text()] for _ in range(1500)]
    changed = {row for row, sides in enumerate(pairs) if mask(*sides) != sides}
    assert len(changed) > 300
    assert changed <= suspects_among(pairs)


def test_dates_and_citations_are_suspects_only_beside_a_word_about_calling():
    texts = ["On 25.07.2014", "Ohio (1961) 367 U.S.", "@user hello", "Call on 25.07.2014"]
    assert suspects_among([[text, "घर"] for text in texts]) == {3}
