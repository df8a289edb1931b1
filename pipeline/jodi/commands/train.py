"""`jodi train`: make what the trainer needs and was not given, then call it."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from jodi.bpe import train_tokenizer
from jodi.commands.merge import merge_corpora
from jodi_trainer.artifacts import check_replaceable
from jodi_trainer.corpus import Corpus
from jodi_trainer.errors import JodiError
from jodi_trainer.recipe import Recipe


def train_model(
    corpora: Sequence[Path],
    direction: str,
    out: Path,
    recipe: Recipe,
    tokenizer: Path | None = None,
    vocab_size: int | None = None,
) -> dict[str, Any]:
    if tokenizer and vocab_size is not None:
        raise JodiError("Give --tokenizer or --vocab-size, not both.")
    if recipe.words and vocab_size is not None:
        recipe = replace(recipe, words=vocab_size)
    check_replaceable(out, "model")
    manifests = {folder: Corpus(folder, direction).manifest for folder in corpora}
    from jodi_trainer.training import train  # torch is slow to import, so mistakes come first

    with tempfile.TemporaryDirectory() as scratch:
        corpus = corpora[0]
        if len(manifests) > 1:
            merge_corpora(manifests, corpus := Path(scratch, "corpus"))
        if tokenizer is None and not recipe.words:
            train_tokenizer(corpus, tokenizer := Path(scratch, "tokenizer"), vocab_size)
        return train(corpus, tokenizer, direction, out, recipe)
