"""Find a sentence's words, and learn which words translate each other."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

# A word is a run of anything but spaces, digits and punctuation, since `\w` leaves out vowel
# signs. The three ranges are ASCII's digits and punctuation. An ending such as 's or 't belongs
# to the word. The group makes `WORD.split` keep the words.
WORD = re.compile(r"([^\s!-@\[-`{-~।…“”‘’]+(?:['’][a-z]+)?)")

_FUNCTION_WORDS = 60  # the commonest words carry the grammar, and are left out
_LEAST_DICE = 0.3


def words_of(sentence: str) -> list[str]:
    """Return a sentence's words in lower case."""
    return WORD.findall(sentence.lower())


def learn_dictionary(sources: Sequence[str], targets: Sequence[str]) -> dict[str, str]:
    """Return source words with their translations, where each is the other's best match.

    Two words match by Dice's coefficient, which is 1 if they always occur in the same pairs.
    """
    source_counts: Counter[str] = Counter()
    target_counts: Counter[str] = Counter()
    together: Counter[tuple[str, str]] = Counter()
    for source, target in zip(sources, targets, strict=True):
        # Each word counts once in a sentence. A set would order them differently in each run.
        source_words = list(dict.fromkeys(words_of(source)))
        target_words = list(dict.fromkeys(words_of(target)))
        source_counts.update(source_words)
        target_counts.update(target_words)
        together.update(product(source_words, target_words))

    matches = []
    for (source_word, target_word), count in together.items():
        if count > 1:
            dice = 2 * count / (source_counts[source_word] + target_counts[target_word])
            if dice >= _LEAST_DICE:
                matches.append((dice, source_word, target_word))

    best_target: dict[str, str] = {}
    best_source: dict[str, str] = {}
    for _, source_word, target_word in sorted(matches, reverse=True):
        best_target.setdefault(source_word, target_word)
        best_source.setdefault(target_word, source_word)
    function_words = {word for word, _ in source_counts.most_common(_FUNCTION_WORDS)}
    return {
        source_word: target_word
        for source_word, target_word in best_target.items()
        if best_source[target_word] == source_word and source_word not in function_words
    }
