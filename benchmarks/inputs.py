"""Large aligned files, made from the real, uncleaned text in a mirror.

Each line joins a sentence and a short one, drawn at random, and 15% of lines repeat another.
"""

import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from jodi.reading.files import find_files
from jodi.reading.inputs import read_parts
from jodi.text.languages import SIDES, find_pair

REPEATS = 0.15


def write_input(mirror: Path, code: str, count: int, folder: Path) -> list[str]:
    """Returns the arguments of `jodi build` for it, but for --out."""
    # In a process of its own: a child's peak memory would count what its parent holds.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(_write, mirror, code, count, folder).result()
    size = sum(path.stat().st_size for path in folder.glob("in.*"))
    print(f"{count:,} pairs of en-{code}, {size / 1e6:.0f} MB")
    return ["build", "in.en", f"in.{code}", f"--pair=en-{code}"]


def _write(mirror: Path, code: str, count: int, folder: Path) -> None:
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
