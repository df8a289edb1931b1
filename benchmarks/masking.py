"""What masking changes in real text, and how many numbers written into real sentences it misses.

    python benchmarks/masking.py FILE... --pair en-hi

Every pair that masking changes is printed with what it lost, for you to read. Then made-up numbers
are written into the files' sentences, in the forms and phrases below, which are model-written.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, product
from pathlib import Path
from zlib import crc32

import polars as pl

from jodi.corpus.steps.privacy import mask_rows
from jodi.reading.files import find_files
from jodi.reading.inputs import read_parts
from jodi.text.languages import SIDES, Pair, find_pair
from jodi.text.normalise import normalise_column
from jodi.text.personal import mask
from jodi.text.personal.phones import PHONE

Sides = tuple[str, str]

# M is the first digit of a mobile number, and # is any digit.
FORMS = [
    "M#########", "M#### #####", "M####-#####", "M####/#####", "M####.#####", "M#### - #####",
    "M## ### ####", "M##-###-####", "M##.###.####", "M### ### ###", "M### ######", "M#-##-##-##-##",
    "0M#########", "0M#### #####", "91M#########", "91 M#### #####", "91-M#########",
    "+91M#########", "+91 M#########", "+91 M#### #####", "+91-M####-#####", "+ 91 M## ### ####",
    "(+91) M#### #####", "+91 (M##) ###-####", "0091 M#########", "011-2#######", "040 2### ####",
    "(022) 2### ####", "0364-2######", "(0866) 2######", "+91-11-2#######", "1800-425-####",
    "+1 (415) 555-####", "415-555-####", "+44 20 7946 ####", "+971 50 ### ####",
]  # fmt: skip
FORMS_THAT_NEED_A_CUE = [
    "2######",
    "2### ####",
    "2##-####",
    "M# ## ## ## ##",
    "M # # # # # # # # #",
]

# The English side, and then the other.
CALLING = [
    ("Call me on {}.", "{} पर कॉल करो।"),
    ("My number is {}", "मेरा नंबर {} है"),
    ("Ph: {}", "ఫోన్: {}"),
    ("WhatsApp {} after 5 pm.", "శనివారం {}కి పంపు."),
    ("Please phone the office before noon, on {}.", "दफ़्तर: {}"),
]
SILENT = [
    ("{}", "{}"),
    ("Ravi, {}.", "రవి, {}."),
    ("Send 500 rs {}", "500 रुपये {} पर भेजो"),
    ("Ask Meena ({}) on 12/03/2024.", "12/03/2024 को मीना ({}) से पूछो।"),
    ("{} is free until 10:30.", "{} 10:30 तक खाली है।"),
]
DIGITS = ["0123456789", "०१२३४५६७८९", "౦౧౨౩౪౫౬౭౮౯"]
_STANDS_FOR = {"M": "6789", "#": DIGITS[0]}
_SLOT = "\0"  # no normalised sentence has it


def read_pairs(paths: Sequence[Path], pair: Pair) -> pl.DataFrame:
    parts = read_parts(find_files(paths), pair)
    rows = pl.concat(frame for part in parts for frame in part.frames())
    return rows.select(normalise_column(rows[side], own) for side, own in pair.sides.items())


def changed_pairs(rows: pl.DataFrame) -> Iterator[tuple[Sides, list[str]]]:
    """Each pair that masking changes, with the pieces of text that it loses."""
    masked = mask_rows(rows, pl.lit(True))
    before, after = rows.filter(masked["masked"]), masked.filter("masked").select(SIDES)
    for old, new in zip(before.rows(), after.rows(), strict=True):
        yield old, [piece for texts in zip(old, new, strict=True) for piece in _lost(*texts)]


def _lost(before: str, after: str) -> list[str]:
    old, new = before.split(), after.split()
    edits = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [" ".join(old[start:stop]) for kind, start, stop, _, _ in edits if kind != "equal"]


def planted_numbers(rows: pl.DataFrame) -> tuple[int, list[list[str]], list[list[str]]]:
    """Write numbers into pairs, and mask them.

    Returns their count, the pairs that kept some of a number, and those that lost other text.
    """
    real = rows.filter(~mask_rows(rows, pl.lit(True))["masked"]).rows()
    # In an order that a few more or fewer pairs would not upset.
    real = sorted(set(real), key=lambda sides: (crc32("".join(sides).encode()), sides))
    trials = [*product(FORMS, CALLING + SILENT), *product(FORMS_THAT_NEED_A_CUE, CALLING)]
    missed, spoilt = [], []
    for (form, phrases), sentences in zip(trials, real, strict=False):
        draw = random.Random(f"{form}{phrases}")
        number = "".join(draw.choice(_STANDS_FOR.get(sign, sign)) for sign in form)
        in_own_digits = number.translate(str.maketrans(DIGITS[0], draw.choice(DIGITS)))
        slotted = [_insert(*side, draw) for side in zip(sentences, phrases, strict=True)]
        typed = slotted[0].replace(_SLOT, number), slotted[1].replace(_SLOT, in_own_digits)
        masked = mask(*typed)
        right = [text.replace(_SLOT, PHONE) for text in slotted]
        if any(_digits(got) - _digits(text) for got, text in zip(masked, right, strict=True)):
            missed.append(masked)
        elif masked != right:
            spoilt.append(masked)
    return min(len(trials), len(real)), missed, spoilt


def _insert(sentence: str, phrase: str, draw: random.Random) -> str:
    """Anywhere but straight beside another figure, where a reader would see a list too."""
    words = ["", *sentence.split(), ""]
    places = [
        place
        for place, (before, after) in enumerate(pairwise(words), 1)
        if not (before[-1:].isdigit() or after[:1].isdigit())
    ]
    words.insert(draw.choice(places or [1]), phrase.format(_SLOT))
    return " ".join(words).strip()


def _digits(text: str) -> Counter[str]:
    return Counter(filter(str.isdecimal, text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--pair", required=True)
    options = parser.parse_args()
    rows = read_pairs(options.files, find_pair(options.pair))
    changed = list(changed_pairs(rows))
    for (english, _), lost in changed:
        print(f"{english[:50]}: {' | '.join(lost)}")
    print(f"{len(changed)} of {rows.height:,} pairs changed")
    count, missed, spoilt = planted_numbers(rows)
    for sides in (*missed, *spoilt):
        print(" | ".join(sides))
    print(f"Of {count} numbers, {len(missed)} were missed. {len(spoilt)} pairs lost other text too")


if __name__ == "__main__":
    main()
