"""The training loop: take a batch, find the gradients, update the weights, and repeat."""

import math

import rich.progress
import torch

from jodi_formats.errors import JodiError
from jodi_formats.recipe import Recipe
from jodi_trainer.data.feed import Feed
from jodi_trainer.data.pools import spare_cores
from jodi_trainer.models.base import Model
from jodi_trainer.processes import ProcessGroup
from jodi_trainer.training import console
from jodi_trainer.training.cuda_graphs import GraphedGradients, wants_cuda_graphs
from jodi_trainer.training.forecast import Forecast, in_words
from jodi_trainer.training.gradients import Gradients
from jodi_trainer.training.optimiser import Optimiser
from jodi_trainer.training.resuming import ResumeFile, RunState
from jodi_trainer.training.schedule import Schedule
from jodi_trainer.training.validation import Validation


def run_loop(
    model: Model,
    recipe: Recipe,
    feed: Feed,
    validation: Validation | None,
    resume: ResumeFile,
    processes: ProcessGroup,
) -> RunState:
    """Train until the recipe's budget of steps, epochs or minutes is spent."""
    optimiser = Optimiser(model, recipe)
    state = _restore(resume, model, optimiser, validation, processes)
    progress = state.progress
    gradients_class = GraphedGradients if wants_cuda_graphs(model, recipe, processes) else Gradients
    gradients = gradients_class(model, recipe, processes, progress.loss_scale)
    batches = feed.batches(progress.position, model.device, processes)

    schedule = Schedule(recipe, progress.seconds)
    spent = schedule.spent(progress.step, progress.epochs, progress.seconds)  # from 0 to 1
    next_save = progress.seconds + resume.interval
    forecast = Forecast(recipe)
    # The loss stays on the device between pauses, since reading it waits for a GPU.
    loss = torch.zeros((), dtype=torch.float64, device=model.device)

    model.train()
    display = rich.progress.Progress(
        console=console, transient=True, disable=not console.is_terminal
    )
    with feed.encoder.workers(spare_cores(model.device)), display:
        bar = display.add_task("Training", total=1)
        while spent < 1:
            # 1. Take the next batch.
            fed = next(batches)

            # 2. Run the model forwards and backwards, which gives each weight its gradient.
            # Each step has its own seed, so that a resumed run draws the same dropout.
            _seed(model.device, hash((recipe.seed, progress.step, processes.rank)))
            dropout = recipe.dropout * feed.regularisation(progress.epochs)
            loss += gradients.compute(fed.batch, dropout)

            # 3. Update the weights. The rate is that of the step's middle, so it is never zero.
            middle_epochs = (progress.epochs + fed.epochs) / 2
            middle = schedule.spent(progress.step + 0.5, middle_epochs, progress.seconds)
            optimiser.step(schedule.learning_rate(middle))

            # 4. Count the step.
            progress.step += 1
            progress.epochs = fed.epochs
            progress.position = fed.position
            progress.tokens += fed.target_tokens
            progress.seconds = processes.broadcast(schedule.seconds())
            spent_before = spent
            spent = schedule.spent(progress.step, progress.epochs, progress.seconds)
            display.update(bar, completed=spent)
            forecast.note(spent, doubled_later=bool(recipe.consistency and not dropout))

            # 5. Now and then, pause to validate and to save the resume file.
            validates = schedule.validates_between(spent_before, spent)
            if validates or progress.seconds > next_save:
                progress.loss += processes.sum(float(loss))
                loss.zero_()
                progress.loss_scale = float(gradients.loss_scale.factor)
                _check_loss(state, recipe)
                if validates and processes.is_leader:
                    figures = _validate(state, model, validation, recipe)
                    left = in_words(schedule.seconds() * (1 - spent) / spent)
                    console.print(f"{spent:4.0%}  {figures}  ({left} left)")
                if spent < 1 and processes.is_leader:
                    resume.save(state, model, optimiser)
                next_save = processes.broadcast(progress.seconds + resume.interval)
    return state


def _restore(
    resume: ResumeFile,
    model: Model,
    optimiser: Optimiser,
    validation: Validation | None,
    processes: ProcessGroup,
) -> RunState:
    """Take up an interrupted run where it stopped, or else begin a new one."""
    state = resume.restore(model, optimiser)
    step = state.progress.step
    differs_from_leader = step != processes.broadcast(step)
    if processes.sum(differs_from_leader):
        raise JodiError("The processes found different checkpoints. Put --out on a shared disk.")
    if step:
        console.print(f"Resuming after step {step}")
    if validation and state.progress.validation_pairs:
        validation.keep_first(state.progress.validation_pairs)
    return state


def _seed(device: torch.device, seed: int) -> None:
    """Seed one device. `torch.manual_seed` is slower, as it visits every kind of device."""
    if device.type == "cuda":
        torch.cuda.manual_seed(seed)
    else:
        torch.default_generator.manual_seed(seed)


def _check_loss(state: RunState, recipe: Recipe) -> None:
    if not math.isfinite(state.progress.loss):
        raise JodiError(
            f"The loss is not a number at step {state.progress.step}. Set a learning_rate below "
            f"{recipe.learning_rate:g}, such as half of it."
        )


def _validate(state: RunState, model: Model, validation: Validation | None, recipe: Recipe) -> str:
    """Add a point to the run's curve, and return its figures as a line of text."""
    progress = state.progress
    point = {
        "step": progress.step,
        "epoch": round(progress.epochs, 2),
        "train_loss": round(progress.loss / progress.tokens, 4),
    }
    progress.loss = 0.0
    progress.tokens = 0
    if validation:
        point |= validation.measure(model)
        progress.validation_pairs = len(validation.pairs)
        model.train()
    state.history = state.history.with_point(point, model)
    reached_snapshot = recipe.snapshot_epoch and point["epoch"] >= recipe.snapshot_epoch
    if reached_snapshot and not state.snapshot.curve:
        state.snapshot = state.history
    return "  ".join(f"{name} {value}" for name, value in point.items())
