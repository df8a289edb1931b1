"""Training speed of `gru-attention` beside Eole's GRU of the same size.

    python benchmarks/gru_speed.py CORPUS --direction en-hi --eole ENV/bin/eole

Both get the same simplified sentences and word vocabularies, batches of 64 and Adam, and neither
validates. Each is timed as a whole process, less the time of a one-step run.
"""

import argparse
import json
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

import polars as pl
import torch

from jodi_formats.corpus import Corpus
from jodi_formats.recipe import Recipe, choose_recipe
from jodi_formats.simple_text import simplify_pairs
from jodi_trainer.device import matmul_dtype
from timing import measure

TRAIN = """import json, sys; from pathlib import Path
from jodi_formats.recipe import choose_recipe
from jodi_formats.corpus import Corpus
from jodi_trainer.training.run import train
recipe = choose_recipe("gru-attention", json.loads(sys.argv[2]))
train(Corpus(Path("corpus"), sys.argv[1]), None, Path("out"), recipe)"""


def eole_config(recipe: Recipe, steps: int, feeds_context: bool) -> dict[str, object]:
    half = matmul_dtype(torch.device("cpu")) == torch.bfloat16
    layers = {"rnn_type": "GRU", "layers": 1, "hidden_size": recipe.width}
    decoder = {"global_attention": "mlp", **layers}
    return {
        "data": {"corpus": {"path_src": "src.txt", "path_tgt": "tgt.txt"}},
        **{f"{side}_vocab": f"{side}.vocab" for side in ("src", "tgt")},
        **{f"{side}_vocab_size": recipe.words for side in ("src", "tgt")},
        "seed": 1,
        "report_every": steps,
        "model": {
            "architecture": "rnn",
            "input_feed": int(feeds_context),
            "hidden_size": recipe.width,
            "embeddings": {"word_vec_size": recipe.embedding_width},
            "encoder": {"encoder_type": "rnn", **layers},
            "decoder": {"decoder_type": "rnn", **decoder},
        },
        "training": {
            "model_path": "out",
            "train_steps": steps,
            "batch_type": "sents",
            "batch_size": recipe.batch_sentences,
            "bucket_size": 20_000,
            "num_workers": 0,
            "optim": "adam",
            "learning_rate": recipe.learning_rate,
            "max_grad_norm": 0,
            "dropout": [0],
            "attention_dropout": [0],
            "compute_dtype": "bf16" if half else "fp32",
            "use_amp": False,
            "log_attention_entropy": False,
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--direction", required=True)
    parser.add_argument("--eole", type=Path, required=True)
    parser.add_argument("--width", type=int)
    parser.add_argument("--epochs", type=int, default=2)
    options = parser.parse_args()
    recipe = choose_recipe("gru-attention", {"width": options.width})
    sides = simplify_pairs(*Corpus(options.corpus, options.direction).read("train"), recipe.text)
    steps = options.epochs * -(-len(sides[0]) // recipe.batch_sentences)
    tokens = options.epochs * sum(len(target.split()) + 1 for target in sides[1])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(options.corpus, folder / "corpus", copy_function=shutil.copyfile)
        empty = pl.read_parquet(folder / "corpus/validation.parquet").clear()
        empty.write_parquet(folder / "corpus/validation.parquet")
        for name, lines in zip(("src", "tgt"), sides, strict=True):
            (folder / f"{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
            counts = Counter(word for line in lines for word in line.split()).most_common()
            text = "".join(f"{word}\t{count}\n" for word, count in counts)
            (folder / f"{name}.vocab").write_text(text, encoding="utf-8")

        def jodi(steps: int) -> float:
            settings = json.dumps({"steps": steps, "validations": 1, "width": recipe.width})
            return measure([sys.executable, "-c", TRAIN, options.direction, settings], folder)[0]

        def eole(steps: int, feeds_context: bool) -> float:
            (folder / "eole.yaml").write_text(json.dumps(eole_config(recipe, steps, feeds_context)))
            return measure([str(options.eole.absolute()), "train", "-config", "eole.yaml"], folder)[
                0
            ]

        ours = jodi(steps) - jodi(1)
        print(f"Width {recipe.width}, {steps} steps. Jodi: {tokens / ours:,.0f} target tokens/s")
        for feeds_context, name in ((True, "Eole"), (False, "Eole without input feeding")):
            theirs = eole(steps, feeds_context) - eole(1, feeds_context)
            print(f"{name}: {tokens / theirs:,.0f}; Jodi is {theirs / ours:.2f}x as fast")


if __name__ == "__main__":
    main()
