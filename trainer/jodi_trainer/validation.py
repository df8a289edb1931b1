"""How good the model is so far, on the validation split."""

import numpy as np
import torch
from sacrebleu import CHRF

from jodi_trainer.batches import Examples
from jodi_trainer.loss import batch_loss
from jodi_trainer.search import translate
from jodi_trainer.tokenizer import Tokenizer
from jodi_trainer.transformer import Transformer

# Enough to rank checkpoints, and little of the time budget.
_MAX_SENTENCES = 500


class Validation:
    def __init__(self, sources: list[str], targets: list[str], tokenizer: Tokenizer) -> None:
        stride = -(-len(sources) // _MAX_SENTENCES)
        self.sources, targets = sources[::stride], targets[::stride]
        self.tokenizer = tokenizer
        self.examples = Examples(self.sources, targets, tokenizer)
        self.batches = self.examples.epoch(2048, np.random.default_rng(0))
        self.chrf = CHRF(word_order=2, references=[targets])

    @torch.no_grad()
    def measure(self, model: Transformer) -> dict[str, float]:
        model.eval()
        device = model.embedding.weight.device
        loss = sum(float(batch_loss(model, self.examples.batch(r, device))) for r in self.batches)
        greedy = translate(model, self.tokenizer, self.sources, beam=1)
        return {
            "validation_loss": round(loss / len(self.examples.target.ids), 4),
            "validation_chrf++": round(self.chrf.corpus_score(greedy, None).score, 2),
        }
