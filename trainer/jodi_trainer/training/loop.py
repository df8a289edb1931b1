"""The training loop."""

import math

import torch
from rich.console import Console
from rich.progress import Progress

from jodi_formats.errors import JodiError
from jodi_formats.recipe import Recipe
from jodi_trainer.data.feed import Feed, regularisation
from jodi_trainer.models.base import Model
from jodi_trainer.processes import ProcessGroup
from jodi_trainer.training.gradients import choose_gradients
from jodi_trainer.training.optimiser import Optimiser
from jodi_trainer.training.resuming import Resumption, Run
from jodi_trainer.training.schedule import Schedule
from jodi_trainer.training.validation import Validation

console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)


def run_training(
    model: Model,
    feed: Feed,
    validation: Validation | None,
    resumption: Resumption,
    processes: ProcessGroup,
) -> Run:
    """Spend the budget, pausing at even intervals for a point of the curve."""
    recipe = feed.recipe
    optimiser = Optimiser(model, recipe)
    run = resumption.restore(model, optimiser)
    now, gradients = run.progress, choose_gradients(model, recipe, processes)
    if processes.sum(now.step != processes.broadcast(now.step)):
        raise JodiError("The processes found different checkpoints. Put --out on a shared disk.")
    if now.step:
        console.print(f"Resuming after step {now.step}")
    if validation and now.validated:
        validation.keep_first(now.validated)
    schedule = Schedule(recipe, now.seconds)
    spent, saved = schedule.spent(now.step, now.epochs, now.seconds), now.seconds
    batches = feed.batches(now.place, model.device, processes, gradients.fixed_shapes)
    loss = torch.zeros((), dtype=torch.float64, device=model.device)  # reading it waits for a GPU
    model.train()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as display:
        bar = display.add_task("Training", total=1)
        while spent < 1:
            batch, tokens, after, now.place = next(batches)
            # Seeded anew, so that a resumed run draws the same dropout.
            _seed(model.device, hash((recipe.seed, now.step, processes.rank)))
            loss += gradients(batch, recipe.dropout * regularisation(feed.head_start + now.epochs))
            middle = schedule.spent(now.step + 0.5, (now.epochs + after) / 2, now.seconds)
            optimiser.step(schedule.rate(middle))
            now.step, now.epochs, now.tokens = now.step + 1, after, now.tokens + tokens
            now.seconds = processes.broadcast(schedule.seconds())
            before, spent = spent, schedule.spent(now.step, now.epochs, now.seconds)
            display.update(bar, completed=spent)
            pauses = schedule.pauses_between(before, spent)
            if not (pauses or processes.broadcast(now.seconds > saved + resumption.interval)):
                continue
            now.loss += processes.sum(float(loss))
            loss, saved = loss.zero_(), now.seconds
            if not math.isfinite(now.loss):
                raise JodiError(
                    f"The loss is not a number at step {now.step}. Set a learning_rate below "
                    f"{recipe.learning_rate:g}, such as half of it."
                )
            if pauses and processes.is_leader:
                figures = _add_point(run, model, validation, recipe)
                left = schedule.seconds() * (1 - spent) / spent
                console.print(f"{spent:4.0%}  {figures}  ({left:.0f} s left)")
            if spent < 1 and processes.is_leader:
                resumption.save(run, model, optimiser)
    return run


def _seed(device: torch.device, seed: int) -> None:
    """`torch.manual_seed` would visit every kind of device."""
    (torch.cuda if device.type == "cuda" else torch.default_generator).manual_seed(seed)


def _add_point(run: Run, model: Model, validation: Validation | None, recipe: Recipe) -> str:
    now = run.progress
    point = {
        "step": now.step,
        "epoch": round(now.epochs, 2),
        "train_loss": round(now.loss / now.tokens, 4),
    }
    if validation:
        offered = len(validation.pairs)
        point |= validation.measure(model)
        now.validated = len(validation.pairs)
        if now.validated < offered:
            console.print(f"To save time, validation uses the {now.validated} shortest pairs.")
    model.train()
    run.record, now.loss, now.tokens = run.record.with_point(point, model), 0.0, 0
    if not run.snapshot.curve and point["epoch"] >= (recipe.snapshot_epoch or math.inf):
        run.snapshot = run.record
    return "  ".join(f"{name} {value}" for name, value in point.items())
