import re
from random import Random

from jodi_trainer.data.augmentation.substitution import Substituter
from support import made_up_pairs


def test_a_swap_makes_a_new_pair_that_is_still_a_translation():
    pairs = made_up_pairs(1500)
    meaning = {e: h for en, hi in pairs for e, h in zip(en.split(), hi.split()[::-1], strict=True)}
    substituter, random = Substituter(*zip(*pairs, strict=True)), Random(0)
    made = {substituter.swap(*pair, random) for pair in pairs[:200]} - set(pairs)
    right = [" ".join(map(meaning.get, en.split()[::-1])) == hi for en, hi in made]
    assert len(made) > 150 and sum(right) > 0.97 * len(made)


def test_made_up_names_and_numbers_are_the_same_on_both_sides():
    pair = "Give Tom 25 at 5", "Ai ha u Tom 25 ha ka san"
    substituter, random = Substituter(*([side] for side in pair)), Random(0)
    made = {substituter.copy(*pair, random) for _ in range(20)}
    assert len(made) > 15
    for source, target in made:
        name, number = re.fullmatch(r"Give ([A-Z][a-z]+) (\d+) at 5", source).groups()
        assert target == f"Ai ha u {name} {number} ha ka san"
