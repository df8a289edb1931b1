"""Score a model on a split's sources as other people might type them.

    python benchmarks/robustness.py MODEL SPLIT --dakshina FOLDER

Hinglish words are respelt as Dakshina's annotators spelt the same Hindi word, so the variants do
not come from the rules that training uses. Khasi gets its diacritics from the training file.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random

from jodi import Translator
from splits import chrf, read_split

WORD = re.compile(r"[^\W\d_]+")
PLAIN = str.maketrans("ïñÏÑ", "inIN")


def replace_words(sentence: str, change: Callable[[str], str]) -> str:
    def cased(word: re.Match[str]) -> str:
        new = change(word[0].lower())
        return word[0] if new == word[0].lower() else new.capitalize() if word[0].istitle() else new

    return WORD.sub(cased, sentence)


def respelt(sources: list[str], english: set[str], dakshina: Path, always: bool) -> list[str]:
    """Each word as a random annotator typed it; or, if `always`, never as it stands."""
    typed: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(dakshina.glob("*.tsv")):
        for line in path.read_text(encoding="utf-8").splitlines():
            hindi, spelling, count = line.split("\t")
            typed[hindi][spelling] += int(count)
    # A spelling stands for the Hindi word that it was most often typed for.
    ranked = sorted((n, s, hindi) for hindi, own in typed.items() for s, n in own.items())
    meaning, random = {spelling: hindi for _, spelling, hindi in ranked}, Random(1)

    def change(word: str) -> str:
        if word in english or word not in meaning:
            return word
        others = [s for s in typed[meaning[word]].elements() if not (always and s == word)]
        return random.choice(others or [word])

    return [replace_words(source, change) for source in sources]


def copied(sources: list[str], found: list[str], pattern: str) -> str:
    wanted = [
        (item, out)
        for s, out in zip(sources, found, strict=True)
        for item in re.findall(pattern, s)
    ]
    kept = sum(item in re.findall(pattern, out) for item, out in wanted)
    return f"{kept} of {len(wanted)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("split", type=Path)
    parser.add_argument("--dakshina", type=Path)
    parser.add_argument("--score", choices=["validation", "test"], default="test")
    options = parser.parse_args()
    translator = Translator(options.model)
    sources, references = read_split(options.split, options.score, translator.direction)
    trained, targets = read_split(options.split, "train", translator.direction)
    forms = {
        "as given": sources,
        "lower case": [source.lower() for source in sources],
        "no punctuation": [re.sub(r"\s*[.,?!।]+(?=\s|$)", "", source) for source in sources],
    }
    if translator.source.code == "hinglish" and options.dakshina:
        english = Counter(WORD.findall(" ".join(targets).lower()))
        own = Counter(WORD.findall(" ".join(trained).lower()))
        borrowed = {word for word, count in english.items() if 2 * count > own[word]}
        forms["spellings drawn anew"] = respelt(sources, borrowed, options.dakshina, always=False)
        forms["every spelling changed"] = respelt(sources, borrowed, options.dakshina, always=True)
    if translator.source.code == "kha":
        words = sorted(set(WORD.findall(" ".join(trained).lower())))
        accented = {word.translate(PLAIN): word for word in words if not word.isascii()}
        forms["diacritics removed"] = [source.translate(PLAIN) for source in sources]
        forms["diacritics added"] = [
            replace_words(s, lambda w: accented.get(w, w)) for s in sources
        ]
    for name, typed in forms.items():
        before, after = (Counter(" ".join(side).split()) for side in (sources, typed))
        changed = (before - after).total() / before.total()
        score = chrf(translator.translate(typed), references)
        print(f"{name}: chrF++ {score:.1f}, with {changed:.0%} of the words changed")

    random = Random(1)
    numbered = [re.sub(r"\d+", lambda _: str(random.randrange(10_000)), s) for s in sources]
    print("random numbers copied:", copied(numbered, translator.translate(numbered), r"\d+"))
    if translator.source.script == translator.target.script:
        known = set(WORD.findall(" ".join(trained + targets).lower()))
        rows = zip(sources, references, translator.translate(sources), strict=True)
        kept = [
            word.lower() in WORD.findall(found.lower())
            for source, reference, found in rows
            for word in WORD.findall(source)
            if word.istitle() and word.lower() not in known and word in WORD.findall(reference)
        ]
        print(f"unseen names copied: {sum(kept)} of {len(kept)}")


if __name__ == "__main__":
    main()
