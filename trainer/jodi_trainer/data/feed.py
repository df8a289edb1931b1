"""The endless stream of training batches, drawn and varied anew in each epoch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from random import Random

import numpy as np
import torch

from jodi_formats.corpus import Bitext
from jodi_formats.manifests.language import Languages
from jodi_formats.recipe import Recipe
from jodi_formats.tokenizer.folder import Tokenizer
from jodi_trainer.data.batches import Batch, Examples, Indices
from jodi_trainer.data.substitution import Substituter
from jodi_trainer.data.typing_noise import Typist
from jodi_trainer.processes import ONE_PROCESS, ProcessGroup

_EPOCHS_TO_FULL_STRENGTH = 5
POOL = 50_000  # pairs encoded and sorted into batches at a time

Place = tuple[int, int, int]  # the epoch, the pool, and the batches done in it


def draws_per_epoch(groups: Sequence[Bitext]) -> list[int]:
    """The first group once over, and the others in proportion to the square root of their size."""
    return [round((len(groups[0].sources) * len(group.sources)) ** 0.5) for group in groups]


class Feed:
    def __init__(
        self,
        groups: Sequence[Bitext],
        languages: Languages,
        tokenizer: Tokenizer,
        tags: Mapping[str, int],
        recipe: Recipe,
        head_start: float = 0.0,
    ) -> None:
        self.groups, self.tokenizer, self.tags, self.recipe = groups, tokenizer, tags, recipe
        self.substituters = [Substituter(group.sources, group.targets) for group in groups]
        self.typists = {
            code: Typist(language.typing_habits) for code, language in languages.items()
        }
        self.directions = {(group.source, group.target) for group in groups}
        self.head_start = head_start  # an earlier model's epochs

    def batches(
        self,
        start: Place,
        device: torch.device,
        processes: ProcessGroup = ONE_PROCESS,
        fixed_shapes: bool = False,
    ) -> Iterator[tuple[Batch, int, float, Place]]:
        """This process's share of each batch, the whole one's target tokens, the epochs done
        after it, and where to start for the next.
        """
        tokens, sentences = self.recipe.batch_tokens, self.recipe.batch_sentences
        first_epoch, first_pool, first_batch = start
        for epoch in count(first_epoch):
            pools = self._pools(epoch)
            for at in range(first_pool, len(pools)):
                # Each pool has its own seed, so a run can be taken up anywhere.
                draw = np.random.default_rng([self.recipe.seed, epoch, at + 1])
                examples = self._examples(pools[at], regularisation(self.head_start + epoch), draw)
                batches = examples.epoch(tokens, draw, sentences)
                for done, rows in enumerate(batches[first_batch:], first_batch + 1):
                    own = rows[processes.rank :: processes.size]
                    if fixed_shapes:
                        batch = examples.filled_batch(own, device, tokens)
                    else:  # a process with no row still has to take part
                        batch = examples.batch(own, device) if len(own) else examples.blank(device)
                    epochs = epoch + (at + done / len(batches)) / len(pools)
                    yield batch, int(examples.target.lengths[rows].sum()), epochs, (epoch, at, done)
                first_batch = 0
            first_pool = 0

    def read_by(self, place: Place) -> list[Bitext] | None:
        """The pairs that a run has reached, if it stopped within its first epoch."""
        epoch, at, _ = place
        if epoch or at + 1 == len(pools := self._pools(0)):
            return None
        drawn, groups = np.concatenate(pools[: at + 1]), []
        for index, group in enumerate(self.groups):
            rows = drawn[drawn[:, 0] == index, 1].tolist()
            sources, targets = (
                [side[row] for row in rows] for side in (group.sources, group.targets)
            )
            groups.append(replace(group, sources=sources, targets=targets))
        return groups

    def _pools(self, epoch: int) -> list[Indices]:
        """Rows of (group, pair), shuffled."""
        draw = np.random.default_rng([self.recipe.seed, epoch, 0])
        sizes = draws_per_epoch(self.groups)
        rows = [
            np.resize(draw.permutation(len(group.sources)), size)
            for group, size in zip(self.groups, sizes, strict=True)
        ]
        drawn = np.column_stack([np.arange(len(sizes)).repeat(sizes), np.concatenate(rows)])
        return np.array_split(drawn[draw.permutation(len(drawn))], -(-len(drawn) // POOL))

    def _examples(self, pool: Indices, strength: float, draw: np.random.Generator) -> Examples:
        random = Random(int(draw.integers(2**62)))
        rows = [self._vary(group, row, strength, random) for group, row in sorted(pool.tolist())]
        sources, targets, tags = zip(*rows, strict=True)
        examples = Examples(sources, targets, self.tokenizer, tags)
        if rate := self.recipe.bpe_dropout * strength:
            examples.source.split_pieces(rate, draw)
            examples.target.split_pieces(rate, draw)
        return examples

    def _vary(self, at: int, row: int, strength: float, random: Random) -> tuple[str, str, int]:
        group, recipe = self.groups[at], self.recipe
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


def regularisation(epochs: float) -> float:
    """None in the first pass, when nothing can be memorised yet, and more with each repeat."""
    return min(1.0, int(epochs) / _EPOCHS_TO_FULL_STRENGTH)
