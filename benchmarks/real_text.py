"""Score what `jodi translate` prints for news and Wikipedia, beside other systems' output.

    python benchmarks/real_text.py SHARED MODEL [--test] [--show 3]

It uses the validation sets, on which settings are chosen, unless it is given `--test`. Scores are
plain sacrebleu on the raw references. The text alone is scored too, as if left untranslated.
"""

import argparse
import lzma
import re
import tarfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from jodi_formats.manifests.model import read_model_manifest
from jodi_formats.simple_text import simplify
from splits import jodi, scores

FLORES_NAMES = {"en": "eng_Latn", "hi": "hin_Deva", "te": "tel_Telu"}
# Up to four words twice running, or within a word a syllable of two or more letters.
STUTTER = re.compile(r"(?<!\S)((?:\S+ ){1,4})\1|(\S{2,})\2")

Sides = dict[str, list[str]]  # by language code


def lines_of(data: bytes) -> list[str]:
    return data.decode().removesuffix("\n").split("\n")


def text_sets(shared: Path, other: str, test: bool) -> Iterator[tuple[str, Sides]]:
    codes = ("en", other)
    if other == "hi":
        with tarfile.open(shared / "files/dev_test.tgz") as archive:
            names = {code: f"dev_test/{'test' if test else 'dev'}.{code}" for code in codes}
            yield "iitb", {c: lines_of(archive.extractfile(names[c]).read()) for c in codes}
    if test and other in FLORES_NAMES:
        files = {code: shared / f"files/flores200/{FLORES_NAMES[code]}.devtest" for code in codes}
        yield "flores", {code: lines_of(file.read_bytes()) for code, file in files.items()}
    elif not test:
        name = "hinglish-news-dev" if other == "hinglish" else f"flores-dev.en-{other}"
        data = lzma.decompress((shared / f"benchmarks/{name}.tsv.xz").read_bytes())
        columns = zip(*(line.split("\t") for line in lines_of(data)), strict=True)
        yield name, dict(zip(codes, map(list, columns), strict=True))


def stutters(lines: Sequence[str]) -> str:
    count = sum(bool(STUTTER.search(simplify(line, "simple-no-digits") + " ")) for line in lines)
    return f"{count / len(lines):.1%} of lines repeat a word or a syllable"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--test", action="store_true", help="score the test sets, to report")
    parser.add_argument("--show", type=int, default=0, help="print so many sentences of each set")
    options = parser.parse_args()
    direction = read_model_manifest(options.model).direction
    source, target = direction.split("-")
    other = target if source == "en" else source
    for name, sides in text_sets(options.shared, other, options.test):
        systems = {
            "untranslated": sides[source],
            "reference": sides[target],
            "jodi": jodi("translate", options.model, stdin="\n".join(sides[source])).splitlines(),
        }
        folder = options.shared / "benchmarks/other-systems"
        for path in sorted(folder.glob(f"{direction}.{name}.*")) if options.test else ():
            systems[path.name.split(".")[2]] = lines_of(lzma.decompress(path.read_bytes()))
        for system, lines in systems.items():
            print(
                f"{direction} {name}, {system}: {scores(lines, sides[target])}; {stutters(lines)}"
            )
        for row in Random(1).sample(range(len(sides[source])), options.show):
            print(*(f"  {system}: {lines[row]}" for system, lines in systems.items()), "", sep="\n")


if __name__ == "__main__":
    main()
