"""Tell whether one sentence is in another language, from its own words and its translation's."""

import re

import polars as pl

from jodi.text.identification import HINT_WEIGHT, Evidence, Identifier, detect, identifier_of
from jodi.text.languages import Language
from jodi.text.search import any_of

UNNAMED = "another language"

# The lead, in words, by which a rival wins. Short Latin words often match by chance.
_WINNING_LEAD = {"Devanagari": 1, "Latin": 1.5}
_FOR_INITIALS = 1  # it is higher in a list or a citation, whose initials look like short words
# English may quote a song or a film. So there a rival needs a third of the words, within limits,
# and more than that in what looks like a list or a citation.
_LEAST_OVER_ENGLISH, _MOST_OVER_ENGLISH, _OVER_A_CITATION = 2, 4, 6
_FEWEST_UNKNOWN = 5  # a sentence with this many words nearly always has a frequent one
_FEWEST_IN_TRANSLATION = 3  # the frequent words that show that a row is a sentence, not a title
_LIST_OR_CITATION = re.compile(r"[0-9(]|[,;/].*[,;/]| [-–] ")
_SYLLABLES = re.compile(r"(?i)(?:[^aeiou ]{1,4}a(?: |$))+")  # an alphabet: ka kha ga gha
# CLD2 gives these codes to English, and to Indian names and titles in Latin letters.
_MAY_BE_ENGLISH = ("en", "sco", "sa")


def are_foreign(
    texts: pl.Series, translations: pl.Series, language: Language, translated_into: Language
) -> pl.Series:
    """Tell for each text whether it is surely not in `language`."""
    verdicts = pl.repeat(False, len(texts), eager=True)
    identifier = identifier_of(language)
    if identifier is None:
        return verdicts
    judge = SentenceJudge(identifier, translated_into)
    rows = judge.suspects(texts, translations)
    suspects = zip(texts.gather(rows), translations.gather(rows), strict=True)
    found = [judge.other_language(text, translation) is not None for text, translation in suspects]
    return verdicts.scatter(rows, pl.Series(found, dtype=pl.Boolean))


class SentenceJudge:
    """Judges the sentences of one side of a pair."""

    def __init__(self, identifier: Identifier, translated_into: Language) -> None:
        self.identifier = identifier
        self._of_translations = identifier_of(translated_into)

    def suspects(self, texts: pl.Series, translations: pl.Series) -> pl.Series:
        """Return the numbers of the few texts that could be foreign, since judging one is slow."""
        identifier = self.identifier
        unsure = _having(texts, (~texts.str.contains(identifier.sure_word)).arg_true(), " ")
        if unsure.is_empty():
            return unsure

        # Each match takes the spaces on both of its sides.
        rivalled = _having(texts, unsure, any_of([identifier.rival_word, identifier.rival_hint]))
        spaced = texts.gather(rivalled).str.replace_all(" ", "  ", literal=True)
        words = spaced.str.count_matches(identifier.rival_word)
        most_lead = words + HINT_WEIGHT * spaced.str.count_matches(identifier.rival_hint)
        with_rival = rivalled.filter(most_lead >= _WINNING_LEAD[identifier.expected.script])

        # Names do not count, but a text's first word is not taken for one.
        later_word = f" [{identifier.letters}--A-Z]"
        bare = _lacking(texts, unsure, f"{identifier.frequent_word}|{_LIST_OR_CITATION.pattern}")
        bare = bare.filter(texts.gather(bare).str.count_matches(later_word) >= _FEWEST_UNKNOWN - 1)
        if self._of_translations and not identifier.is_english:
            bare = _having(translations, bare, self._of_translations.frequent_word)
        return pl.concat([with_rival, bare]).unique().sort()

    def other_language(self, text: str, translation: str) -> str | None:
        """Name the language of a text, or return None if it may be the expected one."""
        evidence = self.identifier.weigh(text, translation)
        if " " in text and evidence.lead >= self._winning_lead(text):  # one word may be a name
            return evidence.rival
        if len(set(evidence.unknown)) < _FEWEST_UNKNOWN or _LIST_OR_CITATION.search(text):
            return None
        if self.identifier.is_english:
            return self._detected_for_english(evidence)
        if evidence.frequent or self.frequent_in(translation) < _FEWEST_IN_TRANSLATION:
            return None
        detected = detect(text)
        if detected and detected[0] in (self.identifier.expected.code, "en"):
            return None
        return UNNAMED

    def frequent_in(self, translation: str) -> int:
        """Count a translation's frequent words. It is 0 if Jodi does not know its language's."""
        if self._of_translations is None:
            return 0
        return len(self._of_translations.weigh(translation, "").frequent)

    def _winning_lead(self, text: str) -> float:
        is_citation = _LIST_OR_CITATION.search(text)
        if not self.identifier.is_english:
            lead = _WINNING_LEAD[self.identifier.expected.script]
            return lead + _FOR_INITIALS if is_citation else lead
        if is_citation or _SYLLABLES.fullmatch(text):
            return _OVER_A_CITATION
        return min(max(len(text.split()) / 3, _LEAST_OVER_ENGLISH), _MOST_OVER_ENGLISH)

    def _detected_for_english(self, evidence: Evidence) -> str | None:
        detected = detect(" ".join(evidence.frequent + evidence.unknown))  # without the names
        return detected[1] if detected and detected[0] not in _MAY_BE_ENGLISH else None


def _having(texts: pl.Series, rows: pl.Series, pattern: str) -> pl.Series:
    """Keep the numbers of the rows whose text has the pattern."""
    return rows.filter(texts.gather(rows).str.contains(pattern)) if len(rows) else rows


def _lacking(texts: pl.Series, rows: pl.Series, pattern: str) -> pl.Series:
    """Keep the numbers of the rows whose text lacks the pattern."""
    return rows.filter(~texts.gather(rows).str.contains(pattern)) if len(rows) else rows
