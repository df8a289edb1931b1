"""What the quality benchmarks share: a fixed split's rows, plain sacrebleu, and Jodi's commands.

A split's folder holds train.tsv, validation.tsv and test.tsv, English first.
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from sacrebleu import BLEU, CHRF


def read_split(folder: Path, name: str, direction: str) -> tuple[list[str], list[str]]:
    """Sources and raw references."""
    text = (folder / f"{name}.tsv").read_text(encoding="utf-8")
    english, other = zip(*(line.split("\t") for line in text[:-1].split("\n")), strict=True)
    sides = list(english), list(other)
    return sides if direction.startswith("en-") else sides[::-1]


def chrf(translations: Sequence[str], references: Sequence[str]) -> float:
    assert len(translations) == len(references)
    return CHRF(word_order=2).corpus_score(translations, [references]).score


def scores(translations: Sequence[str], references: Sequence[str]) -> str:
    bleu = BLEU(force=True).corpus_score(translations, [references]).score
    return f"chrF++ {chrf(translations, references):.1f}, BLEU {bleu:.1f}"


def jodi(*arguments: object, stdin: str = "") -> str:
    command = [sys.executable, "-m", "jodi", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout


def build_split(folder: Path, direction: str, out: Path) -> None:
    given = [f"--{name}={folder / name}.tsv" for name in ("validation", "test")]
    (other,) = set(direction.split("-")) - {"en"}
    jodi("build", folder / "train.tsv", f"--pair=en-{other}", *given, "--out", out)
