"""Train the default recipe for a fixed time on a fixed split, and score it with plain sacrebleu.

    python benchmarks/quality.py SPLIT_FOLDER --direction en-hi --minutes 3

The folder holds train.tsv, validation.tsv and test.tsv, English first. Everything goes through the
command line, and translations are scored against the raw references, as the peers' are.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sacrebleu import BLEU, CHRF


def jodi(*arguments: object, stdin: str = "") -> str:
    command = [sys.executable, "-m", "jodi", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path)
    parser.add_argument("--direction", required=True)
    parser.add_argument("--minutes", type=float, default=3)
    parser.add_argument("--score", choices=["validation", "test"], default="test")
    options = parser.parse_args()
    source, target = options.direction.split("-")
    text = (options.split / f"{options.score}.tsv").read_text(encoding="utf-8")
    rows = [line.split("\t") for line in text.removesuffix("\n").split("\n")]
    sources, references = zip(*(row if source == "en" else row[::-1] for row in rows), strict=True)
    with tempfile.TemporaryDirectory() as scratch:
        corpus, model = Path(scratch, "corpus"), Path(scratch, "model")
        given = [f"--{name}={options.split / name}.tsv" for name in ("validation", "test")]
        pair = f"--pair=en-{target if source == 'en' else source}"
        print(jodi("build", options.split / "train.tsv", pair, *given, "--out", corpus))
        started = time.perf_counter()
        budget = [f"--direction={options.direction}", f"--minutes={options.minutes}"]
        jodi("train", corpus, *budget, "--out", model)
        print(f"jodi train took {time.perf_counter() - started:.0f} s, start to finish")
        for beam in (1, 4):
            found = jodi("translate", model, "--beam", beam, stdin="\n".join(sources)).splitlines()
            assert len(found) == len(references)
            for metric in (CHRF(word_order=2), BLEU()):
                result = metric.corpus_score(found, [references])
                print(f"beam {beam}: {result.name} {result.score:.1f}  {metric.get_signature()}")


if __name__ == "__main__":
    main()
