"""Time `jodi build` beside OpusFilter, as whole processes on the same aligned files.

    python benchmarks/build_speed.py MIRROR --opusfilter ENV/bin/opusfilter

The input is made from the real, uncleaned text in a mirror: each line joins a sentence and a short
one, drawn at random, and 15% of lines repeat another.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from jodi.languages import SIDES, find_pair
from jodi.reading.files import find_files
from jodi.reading.inputs import read_parts

REPEATS = 0.15


def write_input(mirror: Path, code: str, count: int, folder: Path) -> None:
    paths = sorted(mirror.glob(f"object.pouta.csc.fi/*/*/moses/en-{code}.txt.zip"))
    parts = read_parts(find_files(paths), find_pair(f"en-{code}"))
    real = [row for part in parts for rows in part.frames() for row in rows[SIDES].rows()]
    first, second = ([row for row in real if row[0].count(" ") < words] for words in (22, 8))
    draw = random.Random(1)
    halves = [(draw.choice(first), draw.choice(second)) for _ in range(int(count * (1 - REPEATS)))]
    halves += draw.choices(halves, k=count - len(halves))
    draw.shuffle(halves)
    for side, suffix in enumerate(("en", code)):
        with (folder / f"in.{suffix}").open("w", encoding="utf-8") as file:
            file.writelines(f"{a[side]} {b[side]}\n" for a, b in halves)


def opusfilter_config(code: str, folder: Path) -> dict[str, object]:
    """Jodi's work as far as OpusFilter has a quick step for it, so the peer does less."""

    def files(name: str) -> list[str]:
        return [str(folder / f"{name}.{suffix}") for suffix in ("en", code)]

    def step(kind: str, source: str, target: str, **settings: object) -> dict[str, object]:
        paths = {"inputs": files(source), "outputs": files(f"out/{target}")}
        return {"type": kind, "parameters": {**paths, **settings}}

    scripts = ["Latin", find_pair(f"en-{code}").other.script]
    filters = [
        {"LengthFilter": {"unit": "word", "min_length": 1, "max_length": 30}},
        {"LengthRatioFilter": {"unit": "char", "threshold": 2.5}},
        {"CharacterScoreFilter": {"scripts": scripts, "thresholds": [0.5, 0.5]}},
    ]
    split = {"outputs_2": files("out/train"), "divisor": 10, "threshold": 2, "compare": [0]}
    steps = [
        step("preprocess", "in", "spaced", n_jobs=2, preprocessors=[{"WhitespaceNormalizer": {}}]),
        step("filter", "out/spaced", "filtered", n_jobs=2, filters=filters),
        step("remove_duplicates", "out/filtered", "unique", letters_only=True, lowercase=True),
        step("split", "out/unique", "held-out", **split),
    ]
    return {"common": {"output_directory": str(folder / "out")}, "steps": steps}


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process."""
    shutil.rmtree(folder / "out", ignore_errors=True)  # OpusFilter skips a step whose output exists
    with (folder / "log").open("wb") as log:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    if status:
        sys.exit((folder / "log").read_text())
    return seconds, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--opusfilter", type=Path, required=True)
    parser.add_argument("--language", default="hi")
    parser.add_argument("--pairs", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    code = options.language
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # In a process of its own: a child's peak memory would count what its parent holds.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(write_input, options.mirror, code, options.pairs, folder).result()
        size = sum(path.stat().st_size for path in folder.iterdir())
        print(f"{options.pairs:,} pairs of en-{code}, {size / 1e6:.0f} MB")
        (folder / "config.yaml").write_text(json.dumps(opusfilter_config(code, folder)))
        build = ["build", "in.en", f"in.{code}", f"--pair=en-{code}", "--out=out"]
        commands = {
            "jodi build": [sys.executable, "-m", "jodi", *build],
            "OpusFilter": [str(options.opusfilter.absolute()), "config.yaml"],
        }
        rounds = [[measure(c, folder) for c in commands.values()] for _ in range(options.runs)]
    medians = []
    for name, runs in zip(commands, zip(*rounds, strict=True), strict=True):
        times = [seconds for seconds, _ in runs]
        medians.append(statistics.median(times))
        spread, peak = f"{min(times):.1f} to {max(times):.1f}", max(mb for _, mb in runs)
        print(f"{name}: median {medians[-1]:.1f} s ({spread}), peak {peak:.0f} MB")
    print(f"Jodi is {medians[1] / medians[0]:.1f}x as fast")


if __name__ == "__main__":
    main()
