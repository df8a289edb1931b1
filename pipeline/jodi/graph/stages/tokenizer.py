"""Train one pair's BPE model.

in:  corpora/<pair>/
out: tokenizers/<pair>/
"""

from jodi.config.layout import CORPORA, TOKENIZERS
from jodi.config.settings import PARAMS, Settings, read_entry
from jodi.corpus.tokenizer import train_tokenizer


class _TokenizerSettings(Settings):
    vocab_size: int | None = None


def run(name: str) -> None:
    values = read_entry("tokenizers", name)
    settings = _TokenizerSettings.parse(values, f"{PARAMS}, tokenizers.{name}")
    manifest = train_tokenizer(CORPORA / name, TOKENIZERS / name, settings.vocab_size)
    print(f"{name}: {manifest.vocab_size:,} pieces")
