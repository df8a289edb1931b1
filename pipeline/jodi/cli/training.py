"""Commands that train models and score them."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from jodi.cli.arguments import (
    Beam,
    Json,
    Model,
    OneDirection,
    ScoredText,
    given,
)
from jodi_formats import options


def train(
    corpora: Annotated[list[Path], Argument(help="One or more corpus folders, of any pairs.")],
    direction: options.Direction,
    out: options.ModelOut,
    recipe: options.RecipeName = "default",
    steps: options.Steps = None,
    epochs: options.Epochs = None,
    minutes: options.Minutes = None,
    seed: options.Seed = None,
    batch_sentences: options.BatchSentences = None,
    tokenizer: Annotated[
        Path | None, Option(help="A tokenizer folder. By default one is made.")
    ] = None,
    vocab_size: Annotated[int | None, Option(help="By default, sized to the corpus.")] = None,
    base: options.Base = None,
    continue_from: options.ContinueFrom = None,
    device: options.Device = None,
) -> None:
    """Train a translator."""
    from jodi.models.train import train_model
    from jodi_formats.recipe import choose_recipe

    settings = given(steps=steps, epochs=epochs, minutes=minutes, seed=seed)
    settings |= given(batch_sentences=batch_sentences, base=base)
    best = train_model(
        corpora,
        direction,
        out,
        choose_recipe(recipe, settings),
        tokenizer,
        vocab_size,
        continue_from,
    )
    print(f"Saved the model of step {best['step']} in {out}")


def evaluate(
    model: Model,
    corpus: Annotated[Path, Argument(help="A corpus folder.")],
    as_json: Json = False,
    beam: Beam = None,
    split: Annotated[str, Option(help="test, validation, or train (up to 1,000 pairs).")] = "test",
    text: ScoredText = None,
    direction: OneDirection = None,
    device: options.Device = None,
) -> None:
    """Score a model on a corpus's test split with chrF++, BLEU and the papers' measures."""
    from jodi.models.evaluate import evaluation

    scores = evaluation.evaluate(model, corpus, beam, split, text, direction)
    print(json.dumps(scores, indent=2) if as_json else evaluation.describe_scores(scores))


def compare(
    models: Annotated[list[Path], Argument(help="Model folders. The first is the baseline.")],
    corpus: Annotated[Path, Argument(help="The corpus whose test split they are scored on.")],
    as_json: Json = False,
    beam: Beam = None,
    text: ScoredText = None,
    direction: OneDirection = None,
    device: options.Device = None,
) -> None:
    """Score models on one test set, with confidence intervals and a paired bootstrap."""
    from jodi.models.evaluate import comparison

    results = comparison.compare(models, corpus, text, beam, direction)
    print(json.dumps(results, indent=2) if as_json else comparison.describe_comparison(results))
