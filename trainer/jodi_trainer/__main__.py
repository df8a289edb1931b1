"""`python -m jodi_trainer`: train where only the trainer's few libraries are installed."""

from pathlib import Path
from typing import Annotated

import typer

from jodi_formats import options
from jodi_formats.artifacts import folder_near
from jodi_formats.errors import run_command
from jodi_formats.recipe import choose_recipe

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.command()
def main(
    corpus: Annotated[Path, typer.Argument(help="A corpus folder.")],
    direction: options.Direction,
    out: options.ModelOut,
    recipe: options.RecipeName = "default",
    effort: options.Effort = None,
    steps: options.Steps = None,
    epochs: options.Epochs = None,
    minutes: options.Minutes = None,
    weights: options.Weights = None,
    seed: options.Seed = None,
    batch_sentences: options.BatchSentences = None,
    base: options.Base = None,
    continue_from: options.ContinueFrom = None,
    tokenizer: Annotated[
        Path | None, typer.Option(help="A tokenizer folder, unless the run has its own.")
    ] = None,
    device: options.Device = None,
) -> None:
    """Train a translator from a corpus folder and a tokenizer folder."""
    # torch is slow to import, and --help does not need it.
    from jodi_formats.corpus import Corpus
    from jodi_trainer.processes import join_processes
    from jodi_trainer.training.run import train

    settings = {
        "effort": effort,
        "weights": options.read_weights(weights),
        "steps": steps,
        "epochs": epochs,
        "minutes": minutes,
        "seed": seed,
        "batch_sentences": batch_sentences,
        "base": base,
    }
    chosen_recipe = choose_recipe(recipe, settings)
    opened_corpus = Corpus(corpus, direction, scratch=folder_near(out))
    with join_processes() as processes:
        train(opened_corpus, tokenizer, out, chosen_recipe, continue_from, processes)


if __name__ == "__main__":
    run_command(app)
