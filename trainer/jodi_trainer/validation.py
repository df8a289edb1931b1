"""How good the model is so far, on the validation split."""

from collections.abc import Sequence

import numpy as np
import torch
from sacrebleu import CHRF

from jodi_trainer.accuracy import token_accuracy
from jodi_trainer.batches import Examples
from jodi_trainer.description import Aim
from jodi_trainer.loss import batch_loss
from jodi_trainer.model import Model
from jodi_trainer.search import translate
from jodi_trainer.text import simplify
from jodi_trainer.tokenizer import Tokenizer

# Enough to rank checkpoints, and little of the time budget.
_MAX_SENTENCES = 500


def _some(sentences: Sequence[str]) -> Sequence[str]:
    return sentences[:: -(-len(sentences) // _MAX_SENTENCES)]


class Validation:
    def __init__(
        self,
        held_out: Sequence[list[str]],
        training: Sequence[Sequence[str]],
        tokenizer: Tokenizer,
        aim: Aim,
    ) -> None:
        self.sources, targets = map(_some, held_out)
        self.tokenizer, self.aim = tokenizer, aim
        self.examples = Examples(self.sources, targets, tokenizer, aim.tag)
        self.trained_on = Examples(_some(training[0]), _some(training[1]), tokenizer, aim.tag)
        self.batches = self.examples.epoch(2048, np.random.default_rng(0))
        self.chrf = CHRF(word_order=2, references=[[simplify(t, tokenizer.text) for t in targets]])

    @torch.no_grad()
    def measure(self, model: Model) -> dict[str, float]:
        model.eval()
        batches = (self.examples.batch(rows, model.device) for rows in self.batches)
        loss = sum(float(batch_loss(model, batch)) for batch in batches)
        greedy = translate(model, self.tokenizer, self.sources, 1, self.aim)
        trained, held_out = (
            token_accuracy(model, examples, self.tokenizer.target)["accuracy"]
            for examples in (self.trained_on, self.examples)
        )
        return {
            "train_accuracy": trained,
            "validation_accuracy": held_out,
            "validation_loss": round(loss / len(self.examples.target.ids), 4),
            "validation_chrf++": round(self.chrf.corpus_score(greedy, None).score, 2),
        }
