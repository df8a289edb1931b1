"""Time every command and API call as a whole process, on a small corpus and a large one.

python benchmarks/commands.py MIRROR MODEL

MODEL translates en-hi. The small corpus is made of 20,000 pairs, and the large one of --pairs.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from inputs import write_input
from timing import JODI, measure, race

SHARED_BY_BOTH = "head -2000 in.en > few.en; head -2000 in.hi > few.hi; head -1 in.en > one.txt"
EXPORTS = ("text", "tsv", "jsonl", "tmx", "xlsx", "hub")


def with_a_corpus(build: list[str], model: Path) -> dict[str, list[object]]:
    few = ["few.en", "few.hi", "--pair=en-hi"]
    return {
        "build": [*JODI, *build, "--out=corpus"],
        "build, 2,000 rows as the test set": [*JODI, *build, "--test=test/few.en", "--out=held"],
        "check, 2,000 rows against the corpus": [*JODI, "check", *few, "--corpus=corpus"],
        "diff": [*JODI, "diff", "corpus", "held"],
        "mix": [*JODI, "mix", "corpus", "held", "--out=out"],
        **{f"export {f}": [*JODI, "export", "corpus", "--format", f, "--out=out"] for f in EXPORTS},
        "jodi.load": [sys.executable, "-c", "import jodi; jodi.load('corpus')"],
        "train, one step": [
            *JODI,
            "train",
            "corpus",
            "--direction=en-hi",
            "--steps=1",
            "--out=out",
        ],
        "evaluate, 2,000 rows": [*JODI, "evaluate", model, "held"],
    }


def without_a_corpus(model: Path) -> dict[str, list[object]]:
    return {
        "--help": [*JODI, "--help"],
        "init": [*JODI, "init", "out"],
        "export ctranslate2": [*JODI, "export", model, "--out=exported"],
        "translate, one line": [*JODI, "translate", model, "one.txt"],
        "translate, one line, exported": [*JODI, "translate", "exported", "one.txt"],
        "attention": [*JODI, "attention", model, "Where are you going?"],
    }


def time_an_idle_graph(folder: Path) -> None:
    """DVC's own overhead is that of a graph with one stage that does nothing."""
    measure([*JODI, "init", "sample", "--sample"], folder)
    bare = "git init bare && cd bare && dvc init && dvc stage add -n a -o a touch a && dvc repro"
    measure(["sh", "-c", f"{bare} && cd ../sample && dvc repro"], folder)
    commands = {name: ["dvc", "--cd", name, "repro"] for name in ("bare", "sample")}
    race({f"dvc repro, nothing to do, {name}": own for name, own in commands.items()}, folder, 5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--pairs", type=int, default=1_000_000)
    parser.add_argument("--graph", action="store_true", help="time only an idle `dvc repro`")
    options = parser.parse_args()
    os.environ["DVC_NO_ANALYTICS"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        if options.graph:
            time_an_idle_graph(Path(scratch))
            return
        for pairs in (20_000, options.pairs):
            (folder := Path(scratch, str(pairs))).mkdir()
            build = write_input(options.mirror, "hi", pairs, folder)
            measure(["sh", "-c", f"{SHARED_BY_BOTH}; mkdir test; cp few.* test"], folder)
            race(with_a_corpus(build, options.model.absolute()), folder, 1)
        race(without_a_corpus(options.model.absolute()), folder, 3)


if __name__ == "__main__":
    main()
