"""Do the number and carrying steps spoil right translations, and do they mend wrong numbers?

    python benchmarks/carrying.py ../shared [--show]

People's own translations stand in for a model's output. `spoilt` counts those that come out
changed. `mended` counts, of the figures that both sides have and that were then made wrong, those
that come out with the right value again.
"""

import argparse
import lzma
import random
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from jodi.models.translate.finishing.draft import Draft
from jodi.models.translate.finishing.mending import mend
from jodi.models.translate.preparing.amounts import NumberTables, hold_amounts
from jodi.models.translate.preparing.carried import Carried
from jodi.models.translate.preparing.segments import Segment, merge_items
from jodi.models.translate.preparing.verbatim import hold_verbatim
from jodi.text.languages import Language, with_current_words
from jodi.text.normalise import normalise
from jodi.text.numbers import FIGURE, NumberWords, ascii_digits, read_numbers


def read_tsv(text: str) -> list[list[str]]:
    return [line.split("\t")[:2] for line in text.split("\n") if "\t" in line]


def reference_sets(shared: Path) -> Iterator[tuple[str, str, list[list[str]]]]:
    """Yield each set's name, its other language and its pairs."""
    with tarfile.open(shared / "files/dev_test.tgz") as archive:
        sides = [
            archive.extractfile(f"dev_test/dev.{code}").read().decode() for code in ("en", "hi")
        ]
    yield "IITB validation", "hi", list(zip(*(s.strip().split("\n") for s in sides), strict=True))
    for code in ("hi", "te"):
        packed = (shared / f"benchmarks/flores-dev.en-{code}.tsv.xz").read_bytes()
        yield "FLORES dev", code, read_tsv(lzma.decompress(packed).decode())
    text = (shared / "splits/en-hinglish/validation.tsv").read_text()
    yield "Hinglish validation", "hinglish", read_tsv(text)


class Direction:
    """The steps that come before and after a model's search."""

    def __init__(self, source: str, target: str) -> None:
        self.source: Language = with_current_words({"code": source})
        self.target: Language = with_current_words({"code": target})
        self.tables = NumberTables(NumberWords(self.source), NumberWords(self.target))

    def segments(self, sentences: list[str]) -> Iterator[Segment]:
        items = [Carried() for _ in sentences]
        held = normalise(list(map(hold_verbatim, sentences, items)), self.source)
        for line, carried in zip(held, items, strict=True):
            line = hold_amounts(ascii_digits(line), carried, self.tables)
            yield Segment(carried, merge_items(line, carried))

    def finish(self, segment: Segment, hypothesis: str) -> str:
        """Items that would have to be put in are listed after the text."""
        numbers = read_numbers(segment.sentence, self.tables.source)
        mended = mend(segment, numbers, hypothesis, self.tables)
        missing = [f" [+{segment.carried.as_output(item.text)}]" for item in mended.missing]
        return Draft(segment, mended.text, 0).output + "".join(missing)

    def values(self, text: str) -> list:
        numbers = read_numbers(text, self.tables.target)
        return [part.values[0] for n in numbers for part in n.with_parts() if not part.parts]


def made_wrong(source: str, reference: str, draw: random.Random) -> Iterator[str]:
    """Yield the reference with each shared figure garbled in turn, as a model garbles it."""
    shared = set(re.findall(FIGURE, ascii_digits(source)))
    for figure in re.finditer(FIGURE, reference):
        if (digits := ascii_digits(figure[0])) in shared:
            at = draw.choice([index for index, sign in enumerate(digits) if sign.isdigit()])
            other = draw.choice([d for d in "123456789" if d != digits[at]])
            typed = draw.choice([other, other, digits[at] + other])
            wrong = digits[:at] + typed + digits[at + 1 :]
            yield reference[: figure.start()] + wrong + reference[figure.end() :]


def measure(direction: Direction, pairs: list, show: bool) -> tuple[int, int, int]:
    """Return how many references changed, how many were garbled, and how many were mended."""
    sources = [source for source, _ in pairs]
    references = normalise([reference for _, reference in pairs], direction.target)
    changed = garbled = mended = 0
    draw = random.Random(0)
    for source, segment, reference in zip(
        sources, direction.segments(sources), references, strict=True
    ):
        if (finished := direction.finish(segment, reference)) != reference:
            changed += 1
            if show:
                print(f"  changed: {source}\n    {reference}\n    {finished}")
        for wrong in made_wrong(source, reference, draw):
            garbled += 1
            finished = direction.finish(segment, wrong)
            if sorted(direction.values(finished)) == sorted(direction.values(reference)):
                mended += "[+" not in finished
            elif show:
                print(f"  not mended: {source}\n    {wrong}\n    {finished}")
    return changed, garbled, mended


def results(shared: Path, show: bool = False) -> Iterator[tuple[str, int, int, int, int]]:
    for name, code, pairs in reference_sets(shared):
        for codes, rows in ((("en", code), pairs), ((code, "en"), [p[::-1] for p in pairs])):
            yield f"{name}, {'-'.join(codes)}", len(rows), *measure(Direction(*codes), rows, show)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--show", action="store_true", help="print each change and each miss")
    options = parser.parse_args()
    for name, rows, changed, garbled, mended in results(options.shared, options.show):
        print(
            f"{name:36} spoilt {changed:3} of {rows} ({changed / rows:.2%}), "
            f"mended {mended} of {garbled} ({mended / garbled:.1%})"
        )
