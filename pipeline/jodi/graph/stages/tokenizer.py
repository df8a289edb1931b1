"""Train one pair's BPE model.

in:  corpora/<pair>/
out: tokenizers/<pair>/
"""

from pydantic import Field

from jodi.config.layout import CORPORA, TOKENIZERS
from jodi.config.settings import PARAMS, Settings, read_entry
from jodi.corpus.tokenizer import train_tokenizer


class TokenizerSettings(Settings):
    """An entry under `tokenizers`: the BPE tokenizer of the corpus with the same name."""

    vocab_size: int | None = Field(
        None,
        description="The number of pieces. Without it, Jodi chooses one from the size of the "
        "corpus.",
    )


def run(name: str) -> None:
    """Train the tokenizer of the corpus with this name."""
    values = read_entry("tokenizers", name)
    settings = TokenizerSettings.parse(values, f"{PARAMS}, tokenizers.{name}")
    manifest = train_tokenizer(CORPORA / name, TOKENIZERS / name, settings.vocab_size)
    print(f"{name}: {manifest.vocab_size:,} pieces")
