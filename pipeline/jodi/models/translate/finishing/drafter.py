"""From segments to their best translations: search, check, search again, mend and place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from jodi.models.translate.engines.base import Engine, Pause
from jodi.models.translate.finishing.dependence import Scorer
from jodi.models.translate.finishing.draft import Draft
from jodi.models.translate.finishing.inserting import insert_missing
from jodi.models.translate.finishing.marks import place_marks
from jodi.models.translate.finishing.mending import Mended, mend
from jodi.models.translate.finishing.names import NameCheck
from jodi.models.translate.preparing.amounts import NumberTables
from jodi.models.translate.preparing.carried import Kind
from jodi.models.translate.preparing.segments import Segment, merge_items
from jodi.text.languages import Language
from jodi.text.normalise import normalise
from jodi.text.numbers import Number, ascii_digits, read_numbers
from jodi_formats.search_options import ScoredTexts

# What comes off a hypothesis's score. Hypotheses of one sentence differ by a few points, so these
# rank them: right as it is, right with stand-ins, mended in place, and last with an item put in.
_DOUBT = 5
_HIDDEN_NUMBERS = 10
_REPLACED = 20
_MISSING = 40

_FEWEST_HYPOTHESES = 4  # in a second search; twice as many mend few more, and take twice as long
_SPELLINGS_TRIED = 8
_MOST_NAMES_HIDDEN = 4  # in one sentence


@dataclass(frozen=True)
class _Candidate:
    """A checked hypothesis, with its score after the costs above."""

    segment: Segment
    mended: Mended
    score: float

    @property
    def is_faultless(self) -> bool:
        return not (self.mended.replaced or self.mended.missing or self.mended.doubts)


def _best(candidates: list[_Candidate]) -> _Candidate:
    return max(candidates, key=lambda each: each.score)


@dataclass(frozen=True)
class Drafter:
    """Translates segments with one model."""

    engine: Engine
    target: Language
    tables: NumberTables
    names: NameCheck | None = None
    pause: Pause | None = None

    def search(self, sources: Sequence[str], beam: int, wanted: int) -> list[ScoredTexts]:
        """Return the model's own translations, normalised."""
        if not sources:  # as in most second searches; the normaliser is slow to start
            return []
        distinct = list(dict.fromkeys(sources))
        found = self.engine.search(distinct, beam, wanted, self.pause)
        texts = normalise([text for hypotheses in found for _, text in hypotheses], self.target)
        tidy = map(ascii_digits, texts) if self.target.script == "Latin" else iter(texts)
        by_source = {
            source: [(score, next(tidy)) for score, _ in hypotheses]
            for source, hypotheses in zip(distinct, found, strict=True)
        }
        return [by_source[source] for source in sources]

    def draft(self, segments: Sequence[Segment], beam: int, wanted: int) -> list[list[Draft]]:
        """Return each segment's translations, the best first.

        A segment gets none if its marks have no place in the best one.
        """
        candidates = self._candidates(segments, beam, wanted)
        self._add_second_tries(candidates, beam, wanted)
        if self.names and self._can_copy:
            self._put_names_back(candidates, self.names, beam, wanted)
        drafts = [
            [
                Draft(each.segment, each.mended.text, each.score, each.mended.missing)
                for each in sorted(found, key=lambda each: -each.score)[:wanted]
            ]
            for found in candidates
        ]
        every_draft = [draft for ranked in drafts for draft in ranked]
        scorer = Scorer(self.engine, self.pause)
        insert_missing(every_draft, scorer)
        placed = iter(place_marks(every_draft, scorer))
        results = []
        for ranked in drafts:
            kept = [draft for draft in ranked if next(placed)]
            results.append(kept if kept and kept[0] is ranked[0] else [])
        return results

    def _add_second_tries(self, candidates: list[list[_Candidate]], beam: int, wanted: int) -> None:
        """Where the best has a fault, look at the runners-up. If need be, then hide its numbers."""
        faulty = [found for found in candidates if self._may_gain(_best(found))]
        beam = max(beam, _FEWEST_HYPOTHESES)
        wanted = max(wanted, beam)
        more = self._candidates([_best(found).segment for found in faulty], beam, wanted)
        for found, runners_up in zip(faulty, more, strict=True):
            found += runners_up

        wrong = [found for found in faulty if self._can_copy and _best(found).mended.wrong_numbers]
        hidden = [self._hide(best.segment, best.mended.wrong_numbers) for best in map(_best, wrong)]
        more = self._candidates(hidden, beam, wanted)
        for found, with_stand_ins in zip(wrong, more, strict=True):
            found += [replace(each, score=each.score - _HIDDEN_NUMBERS) for each in with_stand_ins]

    def _put_names_back(
        self, candidates: list[list[_Candidate]], names: NameCheck, beam: int, wanted: int
    ) -> None:
        """Translate again, with stand-ins for the names that the best translation has lost."""
        bests = list(map(_best, candidates))
        lost = [names.lost(best.segment.sentence, best.mended.text) for best in bests]
        distinct = list(dict.fromkeys(name[0] for each in lost for name in each))
        search = partial(self.search, beam=_SPELLINGS_TRIED, wanted=_SPELLINGS_TRIED)
        spellings = names.spell(distinct, search)
        retried: list[int] = []
        hidden = []
        for index, (best, of_sentence) in enumerate(zip(bests, lost, strict=True)):
            sentence, carried = best.segment.sentence, best.segment.carried
            for name in reversed(of_sentence[:_MOST_NAMES_HIDDEN]):
                if name[0] in spellings:
                    placeholder = carried.hold(Kind.TERM, name[0], spellings[name[0]])
                    sentence = sentence[: name.start()] + placeholder + sentence[name.end() :]
            if sentence != best.segment.sentence:
                retried.append(index)
                hidden.append(replace(best.segment, sentence=merge_items(sentence, carried)))
        again = self._candidates(hidden, beam, wanted)
        self._add_second_tries(again, beam, wanted)
        for index, with_names in zip(retried, again, strict=True):
            candidates[index] = with_names

    def _may_gain(self, best: _Candidate) -> bool:
        """No search can bring back an item that the model was never shown."""
        return not best.is_faultless and (self._can_copy or bool(best.mended.wrong_numbers))

    def _hide(self, segment: Segment, numbers: list[Number]) -> Segment:
        """Return the segment with these numbers carried past the model too."""
        sentence = segment.sentence
        for number in reversed(numbers):
            typed = sentence[number.start : number.end]
            output = self.tables.rewrite(number, sentence)
            placeholder = segment.carried.hold(Kind.NUMBER, typed, output)
            sentence = sentence[: number.start] + placeholder + sentence[number.end :]
        return replace(segment, sentence=sentence)

    def _candidates(
        self, segments: Sequence[Segment], beam: int, wanted: int
    ) -> list[list[_Candidate]]:
        """Search for each segment's hypotheses, and check them."""
        numbers = [read_numbers(segment.sentence, self.tables.source) for segment in segments]
        segments = list(map(self._with_stand_ins, segments, numbers))
        found = self.search([segment.source for segment in segments], beam, wanted)
        results = []
        for segment, source_numbers, hypotheses in zip(segments, numbers, found, strict=True):
            if self.pause:
                self.pause()
            candidates = []
            for score, text in hypotheses:
                mended = mend(segment, source_numbers, text, self.tables)
                cost = _DOUBT * mended.doubts + _MISSING * len(mended.missing)
                if mended.replaced:
                    cost += _REPLACED + mended.replaced
                candidates.append(_Candidate(segment, mended, score - cost))
            results.append(candidates)
        return results

    def _with_stand_ins(self, segment: Segment, numbers: list[Number]) -> Segment:
        """Keep stand-ins from values that a translation may put in digits, such as forty-seven."""
        if not self._can_copy:
            return replace(segment, shows_stand_ins=False)
        taken = frozenset(int(value) for number in numbers for value in number.values if value > 30)
        return replace(segment, taken=taken) if taken else segment

    @property
    def _can_copy(self) -> bool:
        """To a model of whole words a stand-in is an unknown word, and only misleads it."""
        recipe = self.engine.info.manifest.recipe
        return not recipe.words and recipe.text != "simple-no-digits"
