"""Train one pair's BPE model.

in:  corpora/<pair>/
out: tokenizers/<pair>/
"""

from jodi.bpe import train_tokenizer
from jodi.layout import CORPORA, TOKENIZERS
from jodi.settings import PARAMS, Settings, read_entry


class _TokenizerSettings(Settings):
    vocab_size: int | None = None


def run(name: str) -> None:
    values = read_entry("tokenizers", name)
    settings = _TokenizerSettings.parse(values, f"{PARAMS}, tokenizers.{name}")
    manifest = train_tokenizer(CORPORA / name, TOKENIZERS / name, settings.vocab_size)
    print(f"{name}: {manifest['vocab_size']:,} pieces")
