"""Time training beside Eole: one shape, vocabulary and batch size, and the same number of steps.

    python benchmarks/train_speed.py CORPUS --direction en-hi --eole ENV/bin/eole [--size big]

Neither validates. Both use a GPU if there is one, and bf16 where the hardware has it.
"""

import argparse
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

import polars as pl

from jodi.corpus.tokenizer import train_tokenizer
from jodi_formats.corpus import Corpus
from jodi_formats.recipe import choose_recipe
from jodi_formats.tokenizer.folder import Tokenizer
from jodi_trainer.device import best_device, matmul_dtype
from peer_eole import write_encoded, write_training
from timing import measure

SIZES = {
    "small": {},
    "big": {"encoder_layers": 6, "decoder_layers": 6, "width": 512, "feed_forward": 2048}
    | {"heads": 8, "batch_tokens": 8192, "learning_rate": 1.5e-3},
}
# `regularisation` would leave dropout out of a first epoch, and Eole does not.
TRAIN = """import json, sys; from pathlib import Path
from jodi_formats import corpus
from jodi_trainer.data.feed import Feed
from jodi_formats import recipe
from jodi_trainer.training import run as training
Feed.regularisation = lambda feed, epochs: 1
chosen = recipe.choose_recipe("transformer-small", json.loads(sys.argv[2]))
training.train(corpus.Corpus(Path("corpus"), sys.argv[1]), Path("bpe"), Path("out"), chosen)"""
PLAIN = dict.fromkeys(("bpe_dropout", "swapping", "reversing", "consistency", "copying"), 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--direction", required=True)
    parser.add_argument("--eole", type=Path, required=True)
    parser.add_argument("--size", choices=SIZES, default="small")
    parser.add_argument("--steps", type=int, default=150)
    parser.add_argument("--vocab-size", type=int, default=8000)
    options = parser.parse_args()
    settings = {**SIZES[options.size], **PLAIN, "typing_noise": 0, "dropout": 0.1}
    settings |= {"steps": options.steps, "validations": 1}
    recipe, device = choose_recipe("transformer-small", settings), best_device()
    dtype = "bf16" if matmul_dtype(device).itemsize == 2 else "fp32"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(options.corpus, folder / "corpus", copy_function=shutil.copyfile)
        validation = folder / "corpus/validation.parquet"
        pl.read_parquet(validation).clear().write_parquet(validation)
        train_tokenizer(options.corpus, folder / "bpe", options.vocab_size)
        tokenizer = Tokenizer(folder / "bpe")
        sources, targets = Corpus(options.corpus, options.direction).read("train")
        write_encoded(folder / "src.txt", sources, tokenizer.source)
        write_encoded(folder / "tgt.txt", targets, tokenizer.target)

        command = [sys.executable, "-c", TRAIN, options.direction, json.dumps(settings)]
        seconds, _ = measure(command, folder)
        (saved,) = pl.read_csv(folder / "out/curve.csv").iter_rows(named=True)
        ours = saved["epoch"] * len(tokenizer.target.encode_flat(targets)[0]) / seconds
        print(f"{device.type}, {dtype}. Jodi: {seconds:.1f} s, {ours:,.0f} target tokens a second")

        arguments = write_training(
            folder, recipe, tokenizer, options.steps, dtype, device.type == "cuda"
        )
        seconds, _ = measure([options.eole.absolute(), *arguments], folder)
        (tokens,) = re.findall(r"bsz: *\d+/ *(\d+)/", (folder / "log").read_text())
        theirs = int(tokens) * options.steps / seconds
        print(f"Eole: {seconds:.1f} s, {theirs:,.0f}. Jodi is {ours / theirs:.2f}x as fast")


if __name__ == "__main__":
    main()
