"""What back-translation and a second corpus add, on the validation files.

    python benchmarks/more_data.py SPLITS --steps 1500

Back-translation: a quarter of en-hi's training pairs are the corpus, and the Hindi of the rest is
the text. A second corpus: en-kha alone, and with en-hi.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from splits import build_split, jodi, read_split, scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("splits", type=Path, help="the folder that holds en-hi and en-kha")
    parser.add_argument("--steps", type=int, required=True)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        here = Path(scratch)

        def train(name: str, direction: str, *corpora: str) -> None:
            model, budget = here / f"model {name}", f"--steps={options.steps}"
            jodi(
                "train",
                *map(here.joinpath, corpora),
                "--direction",
                direction,
                "--out",
                model,
                budget,
            )
            if direction.startswith("en-"):
                sources, references = read_split(
                    options.splits / direction, "validation", direction
                )
                found = jodi("translate", model, stdin="\n".join(sources)).splitlines()
                print(f"{direction} {name}: {scores(found, references)}", flush=True)

        shutil.copytree(options.splits / "en-hi", here / "cut", copy_function=shutil.copyfile)
        pairs = list(zip(*read_split(here / "cut", "train", "en-hi"), strict=True))
        (here / "cut/train.tsv").write_text("".join(f"{e}\t{h}\n" for e, h in pairs[::4]), "utf-8")
        text = "".join(f"{hindi}\n" for at, (_, hindi) in enumerate(pairs) if at % 4)
        (here / "hindi.txt").write_text(text, "utf-8")
        build_split(here / "cut", "en-hi", here / "quarter")
        train("back", "hi-en", "quarter")
        given = [here / "quarter", here / "hindi.txt", "--model", here / "model back"]
        jodi("back-translate", *given, "--out", here / "more")
        train("on a quarter", "en-hi", "quarter")
        train("with back-translation", "en-hi", "more")

        for pair in ("en-hi", "en-kha"):
            build_split(options.splits / pair, pair, here / pair)
        train("alone", "en-kha", "en-kha")
        train("with en-hi", "en-kha", "en-kha", "en-hi")


if __name__ == "__main__":
    main()
