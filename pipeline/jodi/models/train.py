"""`jodi train`: make what the trainer needs and was not given, then call it."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from jodi.corpus.combine import combine
from jodi.corpus.tokenizer import train_tokenizer
from jodi_formats.artifacts import check_replaceable, folder_near
from jodi_formats.corpus import Corpus
from jodi_formats.errors import JodiError
from jodi_formats.manifests.model import ModelManifest
from jodi_formats.recipe import Recipe


def train_model(
    corpora: Sequence[Path],
    direction: str,
    out: Path,
    recipe: Recipe,
    tokenizer: Path | None = None,
    vocab_size: int | None = None,
    previous: Path | None = None,
) -> dict[str, float]:
    """Train a model in `out`, and return the validation figures of the checkpoint that it kept.

    Several corpora are mixed first. Without a `tokenizer`, one is made, unless the recipe or the
    `previous` model brings its own.
    """
    if vocab_size is not None and (tokenizer or recipe.base or previous):
        raise JodiError("--vocab-size does not go with --tokenizer, --base or --continue-from.")
    if recipe.words and vocab_size is not None:
        recipe = replace(recipe, words=vocab_size)
    check_replaceable(out, ModelManifest)
    with tempfile.TemporaryDirectory() as scratch:
        folder = corpora[0]
        if len(set(corpora)) > 1:
            folder = Path(scratch, "corpus")
            combine(corpora, folder)
        corpus = Corpus(folder, direction, folder_near(out))
        # torch is slow to import, so mistakes come first.
        from jodi.models.evaluate.retraining import comparing_with
        from jodi_trainer.training.run import train
        from jodi_trainer.training.sizing import words_in_budget

        if tokenizer is None and not (recipe.has_own_vocabulary or previous):
            words = words_in_budget(recipe, corpus.bitexts)
            tokenizer = Path(scratch, "tokenizer")
            train_tokenizer(folder, tokenizer, vocab_size, words)
        with comparing_with(previous or out, out, corpus):
            return train(corpus, tokenizer, out, recipe, previous)
