"""Apply a recipe's variations to one training pair."""

from collections.abc import Sequence
from random import Random

from jodi_formats.corpus import Bitext
from jodi_formats.manifests.language import Languages
from jodi_formats.recipe import Recipe
from jodi_trainer.data.augmentation.names import Renamer
from jodi_trainer.data.augmentation.substitution import Substituter
from jodi_trainer.data.augmentation.typing_noise import Typist


class Augmenter:
    """Reads pairs from bitexts, and varies each at random as the recipe says."""

    def __init__(self, bitexts: Sequence[Bitext], languages: Languages, recipe: Recipe) -> None:
        self._bitexts = bitexts
        self._recipe = recipe
        self._substituters = [Substituter(bitext.sources, bitext.targets) for bitext in bitexts]
        self._renamers = [Renamer.between_scripts(bitext, languages) for bitext in bitexts]
        self._in_latin = {code for code, row in languages.items() if row.script == "Latin"}
        self._typists = {code: Typist(row.typing_habits) for code, row in languages.items()}
        self._directions = {(bitext.source, bitext.target) for bitext in bitexts}

    def varied_pair(
        self, bitext_index: int, row: int, strength: float, random: Random
    ) -> tuple[str, str, str]:
        """Return a source sentence, its target sentence, and the target's language code.

        `strength`, from 0 to 1, scales the variations that are there to prevent memorising.
        """
        recipe = self._recipe
        bitext = self._bitexts[bitext_index]
        source, target = bitext.sources[row], bitext.targets[row]
        source_code, target_code = bitext.source, bitext.target

        if random.random() < recipe.swapping * strength:
            source, target = self._substituters[bitext_index].swap(source, target, random)
        renamer = self._renamers[bitext_index]
        if renamer and recipe.renaming:
            source, target = renamer.rename(source, target, recipe.renaming, random)
        if random.random() < recipe.copying:
            # A name is copied into Latin letters. Into another script it has to be spelt anew.
            adds_names = target_code in self._in_latin
            substituter = self._substituters[bitext_index]
            source, target = substituter.copy(source, target, random, adds_names)
        # Reversing adds nothing if the model trains in the other direction anyway.
        reverses = random.random() < recipe.reversing * strength
        if reverses and (target_code, source_code) not in self._directions:
            source, target = target, source
            source_code, target_code = target_code, source_code
        if recipe.typing_noise:
            source = self._typists[source_code].retype(source, target, recipe.typing_noise, random)
        return source, target, target_code
