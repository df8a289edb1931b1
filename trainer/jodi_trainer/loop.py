"""The training loop."""

import math
from collections.abc import Iterator

import torch
from rich.console import Console
from rich.progress import Progress

from jodi_trainer.errors import JodiError
from jodi_trainer.feed import Feed
from jodi_trainer.loss import batch_loss
from jodi_trainer.model import Model
from jodi_trainer.optimiser import Optimiser
from jodi_trainer.schedule import Schedule, regularisation
from jodi_trainer.validation import Validation

console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)


def run(
    model: Model, feed: Feed, validation: Validation | None, head_start: float
) -> Iterator[dict[str, float]]:
    """Spend the budget, pausing at even intervals to yield a point of the curve."""
    recipe, device = feed.recipe, model.device
    optimiser, schedule = Optimiser(model, recipe), Schedule(recipe)
    batches = feed.batches(device, head_start)
    step, epochs, spent, dropout = 0, 0.0, 0.0, None
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Training", total=1)
        while spent < 1:
            pause = (math.floor(spent * recipe.validations + 1e-9) + 1) / recipe.validations
            total, tokens = torch.zeros((), device=device), 0
            model.train()
            while spent < pause:
                if dropout != (wanted := recipe.dropout * regularisation(head_start + epochs)):
                    model.set_dropout(dropout := wanted)
                batch, after = next(batches)
                loss = batch_loss(
                    model, batch, recipe.label_smoothing, recipe.consistency * bool(dropout)
                )
                (loss / recipe.batch_tokens).backward()
                optimiser.step(schedule.rate(schedule.spent(step + 0.5, (epochs + after) / 2)))
                step, total, tokens = step + 1, total + loss.detach(), tokens + len(batch.labels)
                spent = schedule.spent(step, epochs := after)
                progress.update(bar, completed=spent)
            if not total.isfinite():
                raise JodiError(f"The loss is not a number at step {step}. Lower learning_rate.")
            point = {
                "step": step,
                "epoch": round(epochs, 2),
                "train_loss": round(float(total) / tokens, 4),
                **(validation.measure(model) if validation else {}),
            }
            figures = "  ".join(f"{name} {value}" for name, value in point.items())
            console.print(f"{spent:4.0%}  {figures}  ({schedule.seconds_left(spent):.0f} s left)")
            yield point
