"""The endless stream of training batches, drawn and varied anew in each epoch."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from random import Random
from typing import Any

import numpy as np
import torch

from jodi_trainer.batches import Batch, Examples, Indices
from jodi_trainer.corpus import Group
from jodi_trainer.recipe import Recipe
from jodi_trainer.schedule import regularisation
from jodi_trainer.substitution import Substituter
from jodi_trainer.tokenizer import Tokenizer
from jodi_trainer.typing_noise import Typist

_POOL = 50_000  # pairs encoded and sorted into batches at a time


def draws_per_epoch(groups: Sequence[Group]) -> list[int]:
    """The first group once over, and the others in proportion to the square root of their size."""
    return [round((len(groups[0].sources) * len(group.sources)) ** 0.5) for group in groups]


class Feed:
    def __init__(
        self,
        groups: Sequence[Group],
        languages: Mapping[str, Any],
        tokenizer: Tokenizer,
        tags: Mapping[str, int],
        recipe: Recipe,
    ) -> None:
        self.groups, self.tokenizer, self.tags, self.recipe = groups, tokenizer, tags, recipe
        self.substituters = [Substituter(group.sources, group.targets) for group in groups]
        self.typists = {
            code: Typist(language.get("typing_habits", ())) for code, language in languages.items()
        }
        self.directions = {(group.source, group.target) for group in groups}
        self.order, self.draw = (np.random.default_rng(s) for s in (recipe.seed, [recipe.seed, 1]))
        self.random = Random(recipe.seed)

    def batches(self, device: torch.device, head_start: float) -> Iterator[tuple[Batch, float]]:
        """Each batch, with the epochs done after it. `head_start` is an earlier run's epochs."""
        for epoch in count():
            drawn = self._draw()
            pools = np.array_split(drawn, -(-len(drawn) // _POOL))
            for done, pool in enumerate(pools):
                examples = self._examples(pool, regularisation(head_start + epoch))
                batches = examples.epoch(
                    self.recipe.batch_tokens, self.order, self.recipe.batch_sentences
                )
                for number, rows in enumerate(reversed(batches), 1):
                    share = (done + number / len(batches)) / len(pools)
                    yield examples.batch(rows, device), epoch + share

    def _draw(self) -> Indices:
        """Rows of (group, pair), shuffled."""
        sizes = draws_per_epoch(self.groups)
        rows = [
            np.resize(self.draw.permutation(len(group.sources)), size)
            for group, size in zip(self.groups, sizes, strict=True)
        ]
        groups = np.arange(len(sizes)).repeat(sizes)
        return self.draw.permutation(np.column_stack([groups, np.concatenate(rows)]))

    def _examples(self, pool: Indices, strength: float) -> Examples:
        rows = [self._vary(group, row, strength) for group, row in sorted(pool.tolist())]
        sources, targets, tags = zip(*rows, strict=True)
        examples = Examples(sources, targets, self.tokenizer, tags)
        if rate := self.recipe.bpe_dropout * strength:
            examples.source.split_pieces(rate, self.draw)
            examples.target.split_pieces(rate, self.draw)
        return examples

    def _vary(self, at: int, row: int, strength: float) -> tuple[str, str, int]:
        group, recipe, random = self.groups[at], self.recipe, self.random
        pair, codes = (group.sources[row], group.targets[row]), (group.source, group.target)
        if random.random() < recipe.swapping * strength:
            pair = self.substituters[at].swap(*pair, random)
        if random.random() < recipe.copying:
            pair = self.substituters[at].copy(*pair, random)
        if random.random() < recipe.reversing * strength and codes[::-1] not in self.directions:
            pair, codes = pair[::-1], codes[::-1]
        source, target = pair
        if recipe.typing_noise:
            source = self.typists[codes[0]].retype(source, target, recipe.typing_noise, random)
        return source, target, self.tags[codes[1]]
