"""What reviewers have decided about rows: decisions.jsonl, beside a pair's contributions.

Each line is one decision. A row's latest decision holds, wherever in the file it stands, so git can
merge two people's files by keeping the lines of both.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, TypeAdapter, ValidationError

from jodi.corpus.row_names import ROW_NAME
from jodi_formats.errors import JodiError
from jodi_formats.manifests.records import optional, to_json

DECISIONS = "decisions.jsonl"
_GITS_MARKS = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")

# `add` takes in a submitted correction. `decline` turns one down, or a suggestion about spellings.
Kind = Literal["keep", "drop", "edit", "add", "decline", "undecided"]
WITH_TEXT = ("edit", "add")


@dataclass(frozen=True, kw_only=True)
class Decision:
    """One line of the file."""

    row: Annotated[str, Field(pattern=f"^{ROW_NAME}$")]
    decision: Kind
    by: str
    at: AwareDatetime
    english: str | None = optional()  # the row's new text, masked
    other: str | None = optional()

    def __post_init__(self) -> None:
        if self.decision in WITH_TEXT and (self.english is None or self.other is None):
            raise ValueError(f"`{self.decision}` needs `english` and `other`")

    @property
    def outcome(self) -> tuple[Kind, str | None, str | None]:
        """What it does to its row."""
        return self.decision, self.english, self.other

    def as_json(self) -> dict[str, str]:
        """Return what its line holds."""
        return {**to_json(self), "at": self.at.isoformat(timespec="milliseconds")}

    def as_line(self) -> bytes:
        """Return its line, with the line break."""
        return f"{json.dumps(self.as_json(), ensure_ascii=False)}\n".encode()


_PARSER = TypeAdapter(Decision)


def parse_decisions(content: bytes, path: Path) -> list[Decision]:
    """Return every decision in a file's content, with those that later ones have replaced."""
    decisions = []
    for number, line in enumerate(content.removeprefix(b"\xef\xbb\xbf").split(b"\n"), 1):
        # After a conflict, the lines of both sides are what is wanted.
        if not line.strip() or line.startswith(_GITS_MARKS):
            continue
        try:
            decisions.append(_PARSER.validate_json(line))
        except ValidationError as error:
            problem = error.errors()[0]
            fault = ": ".join([*map(str, problem["loc"]), problem["msg"]])
            raise JodiError(
                f"{path}, line {number}: this is not a decision ({fault}). Mend or delete the "
                "line. If the file holds sentence pairs, rename it."
            ) from None
    return decisions


def latest_decisions(decisions: Iterable[Decision]) -> dict[str, Decision]:
    """Return the last decision about each row, by the row's name."""

    def order(decision: Decision) -> tuple[datetime, str, str]:
        return decision.at, decision.by, str(decision.outcome)

    return {decision.row: decision for decision in sorted(decisions, key=order)}


def read_decisions(folders: Iterable[Path]) -> list[Decision]:
    """Return the decisions about rows that hold now, the oldest first, from these folders."""
    paths = filter(Path.is_file, (folder / DECISIONS for folder in folders))
    made = (decision for path in paths for decision in parse_decisions(path.read_bytes(), path))
    latest = sorted(latest_decisions(made).values(), key=lambda each: (each.at, each.row))
    return [each for each in latest if each.decision not in ("decline", "undecided")]
