"""The steps that need no other shard, for the rows of a shard and for rows made from them."""

from dataclasses import dataclass

import polars as pl

from jodi.corpus.rows import GIVES_WAY, IS_CANDIDATE, IS_KEPT, reject, sides_of
from jodi.corpus.rules.base import Rule
from jodi.corpus.rules.length import TooLong
from jodi.corpus.settings import MISALIGNED, CorpusSettings
from jodi.corpus.splits import assign_splits
from jodi.corpus.steps.cleaning import clean_rows
from jodi.corpus.steps.cutting import mark_merged_sentences, reject_held_out_sentences
from jodi.corpus.steps.foreign_files import sample_files
from jodi.corpus.steps.misalignment import Slip, reject_stretches
from jodi.reading.parts import Part
from jodi.text.keys import loose_key
from jodi.text.languages import ENGLISH, Pair


@dataclass(frozen=True)
class RowJudge:
    """Cleans rows and gives them their splits. It is a class so that it can go to any machine."""

    parts: list[Part]  # without their rows
    pair: Pair
    settings: CorpusSettings
    replaced: list[str]  # the splits that a benchmark takes the place of

    def judge_shard(self, shard: pl.DataFrame) -> tuple[pl.DataFrame, list[Slip], pl.DataFrame]:
        """Judge the rows as they were read. Also return their slips, and a sample of each part."""
        rows = shard.rechunk().with_columns(piece=pl.lit(0, pl.UInt32))
        rows = self._split_whole_rows(
            clean_rows(rows, self.parts, self.pair, self.settings.rules())
        )
        sample = sample_files(rows, as_read=shard)
        slips: list[Slip] = []
        if MISALIGNED not in self.settings.skip_rules:
            rows, slips = reject_stretches(rows, self.parts)
        return rows.filter(~pl.col("is_context")).drop("is_context"), slips, sample

    def judge_mended(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Judge rows afresh that have been given another translation."""
        return self._split(self._clean_again(rows))

    def judge_pieces(self, pieces: pl.DataFrame) -> pl.DataFrame:
        """Judge the pieces of cut rows. The ids of their rows stay, as `*_row_id`."""
        pieces = pieces.with_columns(english_row_id="english_id", other_row_id="other_id")
        # Pieces that are unmatched or still too long hold half of the text, and need no more work.
        limit = TooLong(threshold=self.settings.max_words)
        pieces = reject(pieces, limit.score(*sides_of(self.pair)) > limit.threshold, limit.reason)
        judged = self._split_fragments(self._clean_again(pieces.filter(IS_KEPT)))
        return pl.concat([judged, pieces.filter(~IS_KEPT).select(judged.columns)])

    def judge_reviewed(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Judge rows or pieces that a reviewer has kept, by the rules that nobody can overrule."""
        rows = self._clean_again(rows, self.settings.promised_rules())
        is_piece = "english_around" in rows
        return self._split_fragments(rows) if is_piece else self._split_whole_rows(rows)

    def _clean_again(self, rows: pl.DataFrame, rules: list[Rule] | None = None) -> pl.DataFrame:
        cleaned = clean_rows(rows, self.parts, self.pair, rules or self.settings.rules())
        return cleaned.with_columns(masked=pl.col("masked") | rows["masked"])

    def _split_whole_rows(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Do as `_split` does, for rows that may be aligned from documents."""
        if not any(part.is_aligned for part in self.parts):
            return self._split(rows)
        rows = mark_merged_sentences(rows, self.parts, self.pair)
        return self._split_fragments(rows).drop("english_around")

    def _split(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Add `split` and `usable`. Only a real row or sentence can be held out."""
        rows = assign_splits(rows, self.settings, self.replaced, only_trains=GIVES_WAY)
        return rows.with_columns(usable=IS_CANDIDATE)

    def _split_fragments(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Do as `_split` does, for rows that have `english_around`."""

        def split_of(sentences: pl.DataFrame) -> pl.Series:
            keyed = sentences.with_columns(
                english_key=loose_key(pl.col(ENGLISH), self.pair.english)
            )
            return assign_splits(keyed, self.settings, self.replaced)["split"]

        return self._split(reject_held_out_sentences(rows, self.settings.max_words, split_of))
