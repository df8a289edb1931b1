"""Build a corpus and one ten times as large, and time the trainer's start on the larger.

    python benchmarks/scale.py MIRROR --pairs 1600000

It needs about 20 GB in TMPDIR.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from inputs import write_input
from timing import JODI, race

BPE = "from jodi.corpus.tokenizer import *; train_tokenizer(Path('corpus'), Path('bpe'))"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--pairs", type=int, default=1_600_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, seconds = Path(scratch), []
        for pairs in (options.pairs, 10 * options.pairs):
            build = write_input(options.mirror, "hi", pairs, folder)
            seconds += race({"jodi build": [*JODI, *build, "--out=corpus"]}, folder, 1)
        print(f"Ten times the pairs take {seconds[1] / seconds[0]:.1f} times as long")
        print((folder / "stdout").read_text())
        train = ["train", "corpus", "--tokenizer=bpe", "--direction=en-hi", "--steps=1"]
        commands = {
            "BPE": [sys.executable, "-c", BPE],
            "jodi train, one step, to the saved model": [*JODI, *train, "--out=out"],
        }
        race(commands, folder, 1)


if __name__ == "__main__":
    main()
