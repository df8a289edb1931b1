"""What each technique adds: the default recipe beside itself without it, on the validation file.

    python benchmarks/techniques.py SPLIT --direction en-kha --steps 1500

No technique changes the cost of a step much, so equal steps stand for equal time, and repeat.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from jodi import Translator
from jodi.models.train import train_model
from jodi_formats.recipe import choose_recipe
from splits import build_split, chrf, read_split

VARIATION = ("bpe_dropout", "swapping", "copying", "reversing", "typing_noise")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path)
    parser.add_argument("--direction", required=True)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--out", type=Path, help="keep the models here")
    options = parser.parse_args()
    sources, references = read_split(options.split, "validation", options.direction)
    runs = {"nothing": (), "all": VARIATION, **{name: (name,) for name in VARIATION}}
    with tempfile.TemporaryDirectory() as scratch:
        build_split(options.split, options.direction, corpus := Path(scratch, "corpus"))
        for name, without in runs.items():
            settings = {"steps": options.steps, "batch_tokens": 512, "validations": 1}
            recipe = choose_recipe("default", settings | dict.fromkeys(without, 0))
            model = (options.out or Path(scratch)) / name
            loss = train_model([corpus], options.direction, model, recipe)["validation_loss"]
            translator = Translator(model)
            score = chrf(translator.translate(sources), references)
            print(f"without {name}: chrF++ {score:.1f}, loss {loss:.2f}", flush=True)
            if not without:
                print(f"greedy: chrF++ {chrf(translator.translate(sources, 1), references):.1f}")
                engine = translator._engine
                unrewarded = replace(engine.info.search_options, reward=0)
                engine.info = replace(engine.info, search_options=unrewarded)
                score = chrf(translator.translate(sources), references)
                print(f"without length_reward: chrF++ {score:.1f}")


if __name__ == "__main__":
    main()
