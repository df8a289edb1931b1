"""Time learning BPE and encoding a training split, beside SentencePiece called plainly.

    python benchmarks/bpe_speed.py MIRROR --language hi --pairs 1000000

The peer gets the same settings and the text in lower case, which is what Jodi's pieces spell.
Jodi also marks the capitals.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from inputs import write_input
from timing import JODI, measure, race

PREPARE = """import sys, polars as pl
rows = pl.read_parquet("corpus/train.parquet")
pl.concat([rows["en"], rows[sys.argv[1]]]).str.to_lowercase().to_frame().write_csv(
    "plain.txt", include_header=False, quote_style="never")
print(len(rows))"""
OURS = """import sys; from pathlib import Path
from jodi.corpus.tokenizer import train_tokenizer
from jodi_formats.corpus import Corpus
from jodi_formats.tokenizer.folder import Tokenizer
train_tokenizer(Path("corpus"), Path("bpe"), int(sys.argv[2]))
tokenizer = Tokenizer(Path("bpe"))
(group,) = Corpus(Path("corpus"), f"en-{sys.argv[1]}").bitexts
for side, texts in ((tokenizer.source, group.sources), (tokenizer.target, group.targets)):
    for at in range(0, len(texts), 50_000):
        side.encode_flat(texts[at : at + 50_000])"""
PLAIN = """import sys, itertools, sentencepiece as spm
spm.SentencePieceTrainer.train(
    input="plain.txt", model_prefix="plain", model_type="bpe", vocab_size=int(sys.argv[2]),
    hard_vocab_limit=False, normalization_rule_name="identity", character_coverage=1.0,
    byte_fallback=True, split_digits=True, pad_id=3, minloglevel=2)
model, lines = spm.SentencePieceProcessor("plain.model"), open("plain.txt", encoding="utf-8")
while batch := [line[:-1] for line in itertools.islice(lines, 50_000)]:
    model.encode(batch)"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--language", default="hi")
    parser.add_argument("--pairs", type=int, default=1_000_000, help="about, to train on")
    parser.add_argument("--vocab-size", type=int, default=16_000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, given = Path(scratch), [options.language, options.vocab_size]
        build = write_input(options.mirror, options.language, round(options.pairs * 1.52), folder)
        measure([*JODI, *build, "--split=90/10", "--out=corpus"], folder)
        measure([sys.executable, "-c", PREPARE, *given], folder)
        print(f"{int((folder / 'stdout').read_text()):,} training pairs")
        scripts = {"Jodi": OURS, "SentencePiece": PLAIN}
        commands = {name: [sys.executable, "-c", text, *given] for name, text in scripts.items()}
        ours, theirs = race(commands, folder, options.runs)
        files = folder / "bpe/sentencepiece.model", folder / "plain.model"
        first, second = (
            set(model.id_to_piece(list(range(len(model)))))
            for model in map(SentencePieceProcessor, map(str, files))
        )
    print(
        f"Jodi is {theirs / ours:.1f}x as fast. {len(first & second)} of {len(second)} pieces match"
    )


if __name__ == "__main__":
    main()
