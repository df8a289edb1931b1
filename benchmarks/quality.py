"""Train the default recipe for a fixed time on a fixed split, and score it with plain sacrebleu.

    python benchmarks/quality.py SPLIT --direction en-hi --minutes 10

Everything goes through the command line, and translations are scored against the raw references,
as the peers' are.
"""

import argparse
import tempfile
import time
from pathlib import Path

from splits import build_split, jodi, read_split, scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path)
    parser.add_argument("--direction", required=True)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--score", choices=["validation", "test"], default="test")
    parser.add_argument("--out", type=Path, help="keep the model here")
    options = parser.parse_args()
    sources, references = read_split(options.split, options.score, options.direction)
    with tempfile.TemporaryDirectory() as scratch:
        corpus, model = Path(scratch, "corpus"), options.out or Path(scratch, "model")
        build_split(options.split, options.direction, corpus)
        started = time.perf_counter()
        budget = [f"--direction={options.direction}", f"--minutes={options.minutes}"]
        jodi("train", corpus, *budget, "--out", model)
        print(f"jodi train took {time.perf_counter() - started:.0f} s, start to finish")
        for beam in (1, 4):
            found = jodi("translate", model, "--beam", beam, stdin="\n".join(sources)).splitlines()
            print(f"beam {beam}: {scores(found, references)}")


if __name__ == "__main__":
    main()
