"""The endless stream of training batches.

Each epoch shuffles the pairs and cuts them into pools. One pool at a time is varied, encoded and
cut into batches, so a corpus of any size needs little memory.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise

import numpy as np
import torch

from jodi_formats.corpus import Bitext
from jodi_formats.manifests.model import ModelManifest
from jodi_formats.tokenizer.folder import Tokenizer
from jodi_trainer.data.batches import Batch, Examples, Indices
from jodi_trainer.data.candidates import candidate_sampler
from jodi_trainer.data.packing import PackedRows, pack
from jodi_trainer.data.pools import EncodedPart, PoolEncoder
from jodi_trainer.data.weighting import RowWeights
from jodi_trainer.processes import ProcessGroup

POOL_PAIRS = 50_000
_EPOCHS_TO_FULL_STRENGTH = 5


@dataclass(frozen=True)
class FeedPosition:
    """A place in the stream, from which it can be taken up again."""

    epoch: int = 0
    pool: int = 0
    batches_done: int = 0  # in that pool


@dataclass(frozen=True)
class FedBatch:
    """One step's batch, and how far the stream has come with it."""

    batch: Batch  # this process's share
    target_tokens: int  # in every process's share together
    epochs: float  # done after this batch
    position: FeedPosition  # of the next batch


class Feed:
    """Makes the batches for the model that a manifest describes."""

    def __init__(
        self, bitexts: Sequence[Bitext], tokenizer: Tokenizer, manifest: ModelManifest
    ) -> None:
        self._bitexts = bitexts
        self._tokenizer = tokenizer
        self._recipe = manifest.recipe
        self.encoder = PoolEncoder(bitexts, tokenizer, manifest)
        self._row_weights = [RowWeights(bitext, manifest.recipe) for bitext in bitexts]
        self._earlier_epochs = manifest.continued_from.epochs if manifest.continued_from else 0

    def batches(
        self, start: FeedPosition, device: torch.device, processes: ProcessGroup
    ) -> Iterator[FedBatch]:
        """Yield batches from `start` on, without end."""
        recipe = self._recipe
        skipped = start.batches_done
        for epoch, pool_index, pool_count, examples in self._encoded_pools(start, processes):
            # Each pool has its own seed, so a run can be taken up anywhere.
            seed = [recipe.seed, epoch, pool_index + 1]
            plans = self._plan_batches(examples, np.random.default_rng(seed))
            sampler = candidate_sampler(examples.target.ids, len(self._tokenizer.target), recipe)
            for done, plan in enumerate(plans[skipped:], skipped + 1):
                pairs, batch = _make_batch(plan, examples, device, processes)
                labels = examples.target.tokens(pairs)
                if sampler and device.type == "cpu":
                    candidates = sampler.draw(labels, np.random.default_rng([*seed, done]))
                    batch = replace(batch, candidates=candidates)
                yield FedBatch(
                    batch=batch,
                    target_tokens=len(labels),
                    epochs=epoch + (pool_index + done / len(plans)) / pool_count,
                    position=FeedPosition(epoch, pool_index, done),
                )
            skipped = 0

    def _plan_batches(
        self, examples: Examples, random: np.random.Generator
    ) -> Sequence[PackedRows | Indices]:
        recipe = self._recipe
        if recipe.packs_batches:
            return pack(examples, recipe.batch_tokens, random)
        return examples.shuffled_rows(recipe.batch_tokens, random, recipe.batch_sentences)

    def regularisation(self, epochs: float) -> float:
        """Return the strength of dropout and of variation after so many epochs, from 0 to 1.

        It is 0 in the first epoch, when nothing can be memorised yet, and grows with each repeat.
        """
        return min(1.0, int(self._earlier_epochs + epochs) / _EPOCHS_TO_FULL_STRENGTH)

    def pairs_reached(self, position: FeedPosition) -> Sequence[Bitext]:
        """Return the pairs of every pool that was begun before `position`."""
        if position.epoch > 0:
            return self._bitexts
        pools = self._pools(0)
        if position.pool == len(pools) - 1:
            return self._bitexts
        bitext_indices, all_rows = np.concatenate(pools[: position.pool + 1]).T
        reached = []
        for index, bitext in enumerate(self._bitexts):
            rows = all_rows[bitext_indices == index].tolist()
            sources = [bitext.sources[row] for row in rows]
            targets = [bitext.targets[row] for row in rows]
            reached.append(Bitext(bitext.source, bitext.target, sources, targets))
        return reached

    def _encoded_pools(
        self, start: FeedPosition, processes: ProcessGroup
    ) -> Iterator[tuple[int, int, int, Examples]]:
        """Yield an epoch, the index of a pool in it, its number of pools, and that pool's pairs."""

        def begin_each() -> Iterator[tuple[int, int, int, Iterator[EncodedPart]]]:
            for epoch in count(start.epoch):
                pools = self._pools(epoch)
                strength = self.regularisation(epoch)
                for index in range(start.pool if epoch == start.epoch else 0, len(pools)):
                    seed = self._recipe.seed, epoch, index
                    pool = self._weighted(pools[index], np.random.default_rng([*seed, 0, 1]))
                    parts = self.encoder.begin(pool, strength, seed, processes)
                    yield epoch, index, len(pools), parts

        # `pairwise` keeps one pool ahead, so that workers encode it while the last one trains.
        for (epoch, index, pool_count, parts), _ in pairwise(begin_each()):
            yield epoch, index, pool_count, self.encoder.finish(parts, processes)

    def _weighted(self, pool: Indices, random: np.random.Generator) -> Indices:
        """Repeat each of a pool's pairs as often as its weight says, rounded at random."""
        if not (self._recipe.weighting or self._recipe.weights):
            return pool
        weights = np.empty(len(pool))
        for index, row_weights in enumerate(self._row_weights):
            in_bitext = pool[:, 0] == index
            weights[in_bitext] = row_weights.of(pool[in_bitext, 1])
        copies = (weights + random.random(len(pool))).astype(int)
        if not copies.any():  # a pool cannot be empty
            copies[weights.argmax()] = 1
        return pool.repeat(copies, axis=0)

    def _pools(self, epoch: int) -> list[Indices]:
        """Shuffle an epoch's pairs into pools. A pair is its bitext's index and its row there."""
        random = np.random.default_rng([self._recipe.seed, epoch, 0])
        draws = draws_per_epoch(self._bitexts)
        # `resize` repeats a small bitext's rows, and cuts a large one's short.
        rows = [
            np.resize(random.permutation(len(bitext.sources)), drawn)
            for bitext, drawn in zip(self._bitexts, draws, strict=True)
        ]
        bitext_indices = np.arange(len(draws)).repeat(draws)
        pairs = np.column_stack([bitext_indices, np.concatenate(rows)])  # (pair, 2)
        shuffled = pairs[random.permutation(len(pairs))]
        return np.array_split(shuffled, math.ceil(len(pairs) / POOL_PAIRS))


def _make_batch(
    plan: PackedRows | Indices, examples: Examples, device: torch.device, processes: ProcessGroup
) -> tuple[Indices, Batch]:
    """Return all of a batch's pairs, and this process's share of the batch."""
    if isinstance(plan, PackedRows):
        return np.concatenate(plan.rows), plan.batch(examples, device, processes)
    share = plan[processes.rank :: processes.size]
    if not len(share):  # a process with no row still has to take part in the step
        return plan, examples.blank_batch(device)
    return plan, examples.batch(share, device)


def draws_per_epoch(bitexts: Sequence[Bitext]) -> list[int]:
    """Return how many pairs an epoch takes from each bitext.

    It takes all of the first, and from the others in proportion to the square root of their size.
    A direction's synthetic pairs, which come after its real ones, are never repeated.
    """
    first_size = len(bitexts[0].sources)
    draws = []
    for index, bitext in enumerate(bitexts):
        size = len(bitext.sources)
        in_proportion = round((first_size * size) ** 0.5)
        is_synthetic = index > 0 and bitext.direction == bitexts[index - 1].direction
        draws.append(min(size, in_proportion) if is_synthetic else in_proportion)
    return draws
