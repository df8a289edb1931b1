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
    given_settings,
)
from jodi_formats import options


def train(
    corpora: Annotated[
        list[Path], Argument(help="One or more corpus folders. They can be of any language pairs.")
    ],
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
    tokenizer: Annotated[
        Path | None, Option(help="A tokenizer folder to use. Without it, Jodi makes a tokenizer.")
    ] = None,
    vocab_size: Annotated[
        int | None,
        Option(
            help="The number of pieces in the new tokenizer. The default depends on the size of "
            "the corpus."
        ),
    ] = None,
    base: options.Base = None,
    continue_from: options.ContinueFrom = None,
    device: options.Device = None,
) -> None:
    """Train a translator on one or more corpora."""
    from jodi.models.train import train_model
    from jodi_formats.recipe import choose_recipe

    settings = given_settings(
        effort=effort,
        weights=options.read_weights(weights),
        steps=steps,
        epochs=epochs,
        minutes=minutes,
        seed=seed,
        batch_sentences=batch_sentences,
        base=base,
    )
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
    corpus: Annotated[Path, Argument(help="The folder of the corpus to score on.")],
    as_json: Json = False,
    beam: Beam = None,
    split: Annotated[
        str,
        Option(
            help="The split to score on: test, validation or train. Of train, up to 1,000 pairs "
            "are used."
        ),
    ] = "test",
    text: ScoredText = None,
    direction: OneDirection = None,
    device: options.Device = None,
) -> None:
    """Score a model on a corpus's test split.

    The scores are chrF++, BLEU and the measures that the four papers use.
    """
    from jodi.models.evaluate import evaluation, wording

    scores = evaluation.evaluate(model, corpus, beam, split, text, direction)
    print(json.dumps(scores, indent=2) if as_json else wording.describe_scores(scores))


def compare(
    models: Annotated[
        list[Path], Argument(help="The model folders. The others are compared with the first.")
    ],
    corpus: Annotated[Path, Argument(help="The corpus whose test split the models are scored on.")],
    as_json: Json = False,
    beam: Beam = None,
    text: ScoredText = None,
    direction: OneDirection = None,
    device: options.Device = None,
) -> None:
    """Score several models on the same test split.

    Each score has a confidence interval, and a p-value from a paired bootstrap.
    """
    from jodi.models.evaluate import comparison, wording

    results = comparison.compare(models, corpus, text, beam, direction)
    print(json.dumps(results, indent=2) if as_json else wording.describe_comparison(results))
