"""Write a pair's decisions.jsonl, so that no writer and no failure loses an earlier line."""

import getpass
import subprocess
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta

from jodi.corpus.decisions import DECISIONS, Decision, latest_decisions, parse_decisions
from jodi.curate.workspace_pair import WorkspacePair
from jodi.text.personal import mask
from jodi_formats.artifacts import write_whole

_MERGE_RULE = f"/{DECISIONS} merge=union"  # git keeps the lines of both branches
_TICK = timedelta(milliseconds=1)


def reviewer_name(given: str | None = None) -> str:
    """Return the name to record: the one given, or git's user, or else the login name."""
    name = (given or "").strip()
    if not name:
        git = subprocess.run(["git", "config", "user.name"], capture_output=True, text=True)
        name = git.stdout.strip() or getpass.getuser()
    return mask(name)[0]


class DecisionLog:
    """The decisions of one pair. To change them, hold the pair's lock, and `refresh` first."""

    def __init__(self, place: WorkspacePair) -> None:
        self.path = place.contributions / DECISIONS
        self._content = b""
        self.history: list[Decision] = []
        self.latest: dict[str, Decision] = {}  # by the row's name
        self.refresh()

    def refresh(self) -> None:
        """Take in what another reviewer, git or an editor has done to the file."""
        content = self.path.read_bytes() if self.path.exists() else b""
        if content != self._content:
            self.history = parse_decisions(content, self.path)
            self.latest = latest_decisions(self.history)
            self._content = content

    def time_for(self, row: str) -> datetime:
        """Return the time of a new decision. It is the row's latest, even if a clock is wrong."""
        now = datetime.now(UTC)
        now -= timedelta(microseconds=now.microsecond % 1000)  # as the file will have it
        return max(now, self.latest[row].at + _TICK) if row in self.latest else now

    def append(self, decisions: Sequence[Decision]) -> None:
        """Store all of these decisions, or none."""
        if not decisions:
            return
        earlier = self._content.rstrip(b"\n") + b"\n" if self._content.strip() else b""
        self._write(earlier + b"".join(decision.as_line() for decision in decisions))
        self.history = [*self.history, *decisions]
        self.latest = self.latest | latest_decisions(decisions)

    def forget(self, rows: Collection[str]) -> int:
        """Delete every line about these rows. Return how many of the rows had any."""
        forgotten = len(self.latest.keys() & rows)
        if forgotten:
            history = [decision for decision in self.history if decision.row not in rows]
            self._write(b"".join(decision.as_line() for decision in history))
            self.history, self.latest = history, latest_decisions(history)
        return forgotten

    def _write(self, content: bytes) -> None:
        attributes = self.path.with_name(".gitattributes")
        rules = attributes.read_text().splitlines() if attributes.exists() else []
        if _MERGE_RULE not in rules:
            write_whole(attributes, "\n".join([*rules, _MERGE_RULE, ""]).encode())
        write_whole(self.path, content)
        self._content = content
