"""Which source words a model looked at for each word of the translation that the user gets."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from jodi.models.translate.engines.base import Engine, pieces_by_word
from jodi.models.translate.finishing.draft import Draft

END = "<end>"


@dataclass(frozen=True)
class Attention:
    """A heat map by whole words, since a piece can end in the middle of an Indic syllable."""

    source: list[str]
    translation: list[str]
    weights: list[list[float]]  # a row for each word of the translation, adding up to 1


def attend(engine: Engine, draft: Draft) -> Attention | None:
    """Return the map of one sentence, or None if the model has no attention."""
    segment, tokenizer, carried = draft.segment, engine.info.tokenizer, draft.segment.carried
    read, written = (
        list(map(segment.for_model, words)) for words in (segment.words, draft.text.split())
    )
    by_piece = engine.attention(*(" ".join(filter(None, words)) for words in (read, written)))
    if by_piece is None:
        return None
    pieces, columns = np.array(by_piece), pieces_by_word(read, tokenizer.source)
    by_word = [
        [float(pieces[row, column].sum()) for column in columns]
        for row in pieces_by_word(written, tokenizer.target)
    ]
    before, after = map(carried.as_typed, (segment.before, segment.after))
    source = _labels(before, after, list(map(carried.as_typed, segment.words)))
    translation = _labels(*draft.around, draft.output_words)

    owners = [word for _, word in source]
    sizes = Counter(owners)
    weights = []
    for label, row in translation:
        if row is not None and any(by_word[row]):
            # A carried item of several words, such as a phone number, shares its weight out.
            cells = [0 if w is None else by_word[row][w] / sizes[w] for w in owners]
        else:  # the model never saw it, so it points to its copy, or else to the end
            cells = [float(label == other) for other, _ in source[:-1]]
            cells.append(float(not any(cells)))
        weights.append([cell / sum(cells) for cell in cells])
    return Attention([label for label, _ in source], [label for label, _ in translation], weights)


def _labels(before: str, after: str, words: Sequence[str]) -> list[tuple[str, int | None]]:
    """Return the text's words as a reader sees them, each with the index of the model's word."""
    owners: list[int | None] = [None] * len(before)
    for index, word in enumerate(words):
        owners += [index] * (len(word) + 1)
    text = before + " ".join(words)
    owners = owners[: len(text)] + [None] * len(after)
    labels = [
        (found[0], next((i for i in owners[found.start() : found.end()] if i is not None), None))
        for found in re.finditer(r"\S+", text + after)
    ]
    return [*labels, (END, len(words))]


def join_maps(maps: Sequence[Attention]) -> Attention:
    """Make one map of several sentences' maps. They share the last one's end."""
    source = [word for each in maps for word in each.source[:-1]]
    translation, weights, start = [], [], 0
    for each in maps:
        rows = len(each.translation) if each is maps[-1] else len(each.translation) - 1
        for word, (*cells, end) in zip(each.translation[:rows], each.weights, strict=False):
            rest = len(source) - start - len(cells)
            translation.append(word)
            weights.append([*[0.0] * start, *cells, *[0.0] * rest, end])
        start += len(each.source) - 1
    return Attention([*source, END], translation, weights)
