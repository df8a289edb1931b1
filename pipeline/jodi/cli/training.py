"""Commands that train models and score them."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from jodi.cli.arguments import (
    Beam,
    Columns,
    Json,
    OneDirection,
    ScoredText,
    given_settings,
    parse_columns,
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
    model: Annotated[
        Path, Argument(help="A model's folder, or a file of another system's translations.")
    ],
    inputs: Annotated[
        list[Path], Argument(help="The corpus folder to score on, or files of sentence pairs.")
    ],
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
    columns: Columns = None,
    out: Annotated[
        Path | None, Option(help="A file to write the translations to, one on each line.")
    ] = None,
    device: options.Device = None,
) -> None:
    """Score a model on a corpus's test split, or on files.

    The scores are chrF++, BLEU and the measures that the four papers use.
    """
    from jodi.models.evaluate import evaluation, wording

    if out:
        evaluation.check_writable(out, [model, *inputs])
    chosen = parse_columns(columns)
    scores = evaluation.evaluate(model, inputs, beam, split, text, direction, chosen, out)
    print(json.dumps(scores, indent=2) if as_json else wording.describe_scores(scores))


def compare(
    models: Annotated[
        list[Path],
        Argument(
            help="Models' folders, or files of other systems' translations. The others are "
            "compared with the first."
        ),
    ],
    test_set: Annotated[
        Path, Argument(help="The corpus whose test split is scored, or a file of sentence pairs.")
    ],
    as_json: Json = False,
    beam: Beam = None,
    text: ScoredText = None,
    direction: OneDirection = None,
    columns: Columns = None,
    out: Annotated[
        Path | None, Option(help="A folder to write each model's translations to.")
    ] = None,
    device: options.Device = None,
) -> None:
    """Score several systems on the same test set.

    Each score has a confidence interval, and a p-value from a paired bootstrap.
    """
    from jodi.models.evaluate import comparison, wording

    results = comparison.compare(
        models, test_set, text, beam, direction, parse_columns(columns), out
    )
    print(json.dumps(results, indent=2) if as_json else wording.describe_comparison(results))
