"""The manifest of a corpus folder, whether it was built from files or derived from other corpora.

A field has a default if an earlier release did not write it, or if only some corpora have it.
"""

from dataclasses import dataclass, field
from typing import Any

from jodi_formats.manifests.base import Manifest
from jodi_formats.manifests.documents import DocumentUse
from jodi_formats.manifests.download import SourceFile
from jodi_formats.manifests.language import Languages
from jodi_formats.manifests.records import optional

CONTRIBUTIONS = "contributions"  # the name under which contributors' files count as one source


@dataclass(frozen=True, kw_only=True)
class Terms:
    """A source's licence, and whom to credit for it."""

    name: str
    licence: str = "unknown"
    credit: str | None = optional()
    citation: str | None = optional()


@dataclass(frozen=True, kw_only=True)
class SourceRecord(Terms):
    """A source in params.yaml, or a contributor: the terms, and the files that were read."""

    files: list[SourceFile]  # empty if the service has nothing for this pair

    @property
    def is_contributor(self) -> bool:
        """Whether it is a contributor's folder, and not an entry of params.yaml."""
        return self.name.startswith(f"{CONTRIBUTIONS}/")

    @property
    def terms(self) -> Terms:
        """The same record without the files."""
        return Terms(
            name=self.name, licence=self.licence, credit=self.credit, citation=self.citation
        )


@dataclass(frozen=True, kw_only=True)
class LicenceSummary:
    """What the licences of a corpus's sources come to, taken together."""

    most_restrictive: str | None = None  # None if Jodi recognises none of them
    means: str | None = None  # what that licence asks, in plain words
    # The licences that one does not obey simply by obeying the most restrictive one.
    not_covered: list[str] = field(default_factory=list)
    non_commercial: list[str] = field(default_factory=list)  # names of sources
    not_established: list[str] = field(default_factory=list)  # sources with unrecognised terms
    conflict: bool = False  # whether share-alike text stands beside text under stricter terms


@dataclass(frozen=True, kw_only=True)
class CutRows:
    """The long rows that were kept in pieces, and what became of those pieces."""

    rows: int
    pieces_kept: int
    pieces_rejected: dict[str, int]  # by reason, the commonest first


@dataclass(frozen=True, kw_only=True)
class Origin:
    """What became of the rows of one file."""

    source: str | None = None  # the name of its `SourceRecord`; None for a loose contributed file
    use: str = "split"  # or "training-only", "validation" or "test"
    synthetic: bool = False  # whether a program made its rows
    read: int
    kept: dict[str, int]  # by split
    rejected: dict[str, int]  # by reason, the commonest first
    masked: int = 0  # the number of rows that had personal data
    pairs: dict[str, int] | None = optional()  # noqa: RUF009 - see `CorpusManifest`
    cut: CutRows | None = optional()  # noqa: RUF009 - it returns a `field`

    @property
    def sizes(self) -> dict[str, int]:
        """The number of pairs that it gave to each split."""
        return self.pairs or self.kept

    @property
    def is_contributed(self) -> bool:
        """Whether it is a contributor's file, in their own folder or not."""
        return self.source is None or self.source.startswith(f"{CONTRIBUTIONS}/")


@dataclass(frozen=True, kw_only=True)
class DecisionCounts:
    """What became of the reviewers' decisions. The lists hold the names of their rows."""

    applied: dict[str, int]  # by kind: keep, drop, edit or add
    overruled: dict[str, int]  # rows that a reviewer kept and that are still rejected, by reason
    of_benchmarks: list[str]  # not applied, since a benchmark stays whole
    gone: list[str]  # not applied, since no file has the row


@dataclass(frozen=True, kw_only=True)
class MisalignedStretch:
    """Lines of a file whose two sides do not belong together."""

    origin: str
    first_line: int
    last_line: int
    shift: int | None  # how many rows below its English each translation is; None if unrelated
    rejected: bool  # false in a benchmark, which is never filtered
    mended: int = 0  # the rows that got their translations back; the others are rejected


@dataclass(frozen=True, kw_only=True)
class CorpusManifest(Manifest):
    """What a corpus holds, where it came from, and what was rejected on the way."""

    kind = "corpus"
    newest_format = 1

    pair: str  # such as "en-hi"; in a mix of several pairs, the first
    version: str  # a hash of the text and the splits
    sample: bool  # whether it was made from the model-written sample
    settings: dict[str, Any]  # `jodi.corpus.settings.CorpusSettings`, which checks them, as JSON
    hash_split: bool | None = optional()  # derived only: see `has_hash_split`
    rows_read: int  # stored as "read", which here is the name of a method
    kept: dict[str, int]  # rows by split. A cut row counts once, in the split of one of its pieces
    rejected: dict[str, int]  # by reason, the commonest first
    # Only if rows were cut: the pairs by split (see `sizes`), and the counts of the pieces.
    pairs: dict[str, int] | None = optional()  # noqa: RUF009 - it returns a `field`
    cut: CutRows | None = optional()  # noqa: RUF009 - it returns a `field`
    romanised: int | None = optional()  # built only: the kept pairs that are marked `synthetic`
    masked: int = 0  # the number of rows that had personal data
    review: int = 0  # the number of rows that were kept in spite of a low score
    decisions: DecisionCounts | None = optional()  # noqa: RUF009 - it returns a `field`
    origins: dict[str, Origin]  # by the name in the `origin` column
    stretches: list[MisalignedStretch] = field(default_factory=list)
    # By origin, also for the documents that gave no row.
    documents: dict[str, DocumentUse] | None = optional()  # noqa: RUF009 - it returns a `field`
    # Derived only: the version of each pair's built corpus, and what made the synthetic rows.
    derived_from: dict[str, str] = field(default_factory=dict)
    synthetic_from: dict[str, str] | None = None
    licence: LicenceSummary = field(default_factory=LicenceSummary)
    # Derived only: see `terms_of_rows`.
    terms: list[Terms] | None = optional()  # noqa: RUF009 - it returns a `field`
    sources: list[SourceRecord]
    contributions: Terms = Terms(name=CONTRIBUTIONS)
    languages: Languages
    random_split: bool | None = optional()  # true where a paper's experiment lets the splits leak

    @property
    def is_derived(self) -> bool:
        """Whether it was made from other corpora, and not from files."""
        return bool(self.derived_from)

    @property
    def sizes(self) -> dict[str, int]:
        """The number of pairs in each split."""
        return self.pairs or self.kept

    @property
    def max_words(self) -> int:
        """The most words that a side may have, except in a benchmark."""
        return int(self.settings["max_words"])

    @property
    def has_hash_split(self) -> bool:
        """Whether the hash holds rows out. It does not if benchmarks replace both shares."""
        if self.hash_split is not None:
            return self.hash_split
        uses = {origin.use for origin in self.origins.values()}
        return not (self.settings["benchmarks_only"] and uses >= {"validation", "test"})

    def terms_of_rows(self) -> list[Terms]:
        """Return the terms of each source that the corpus has rows from."""
        if self.terms is not None:
            return self.terms
        terms = [source.terms for source in self.sources if source.files]
        if any(origin.source is None for origin in self.origins.values()):
            terms.append(self.contributions)
        return terms

    @classmethod
    def migrate(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """Give the count of rows its field's name."""
        return {**stored, "rows_read": stored["read"]}

    def as_json(self) -> dict[str, Any]:
        """Return the content of its manifest.json, without the keys of other kinds of corpus."""
        if self.is_derived:
            unused, unused_in_origins = ["stretches", "contributions"], ["source", "use"]
        else:
            unused, unused_in_origins = ["derived_from", "synthetic_from"], ["synthetic"]
        if self.random_split:
            unused += ["stretches", "licence"]
        content = super().as_json()
        for key in unused:
            del content[key]
        for origin in content["origins"].values():
            for key in unused_in_origins:
                del origin[key]
        return {"read" if key == "rows_read" else key: value for key, value in content.items()}
