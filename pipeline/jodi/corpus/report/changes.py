"""The result of `jodi diff`: its shape, which `--json` prints, and its text for the terminal."""

from typing import NotRequired, TypedDict


class ChangedRows(TypedDict):
    """The rows that were added, or removed, or moved to another split."""

    pairs: int
    by_split: dict[str, int]
    by_source: dict[str, dict[str, int]]  # and within each source, by split
    examples: list[tuple[str, ...]]  # a few of them, as English and the other side
    by_reason: NotRequired[dict[str, int]]  # for removed rows


class ModelState(TypedDict):
    """Whether a model was trained on the new version."""

    model: str  # its folder
    trained_on: str  # "old", "new" or "another"
    out_of_date: bool


class CorpusChange(TypedDict):
    """How one pair's corpus differs between two places."""

    pair: str
    old_version: str | None  # None where there is no corpus of this pair
    new_version: str | None
    added: ChangedRows
    removed: ChangedRows
    moved: ChangedRows
    models: list[ModelState]


def describe_diff(changes: list[CorpusChange]) -> str:
    """Return a paragraph for each pair: its changed rows, then its models."""
    return "\n\n".join("\n".join(_describe_change(change)) for change in changes)


def _describe_change(change: CorpusChange) -> list[str]:
    old = (change["old_version"] or "none")[:12]
    new = (change["new_version"] or "none")[:12]
    if old == new:
        lines = [f"{change['pair']}: no change, version {new}"]
    else:
        lines = [f"{change['pair']}: version {old} -> {new}"]
        lines += _describe_rows("added", "+", change["added"])
        lines += _describe_rows("removed", "-", change["removed"])
        if change["moved"]["pairs"]:
            lines += _describe_rows("moved", ">", change["moved"])
    return lines + [_describe_model(model) for model in change["models"]]


def _describe_rows(kind: str, sign: str, rows: ChangedRows) -> list[str]:
    lines = [f"  {kind} {rows['pairs']:,}{_list(rows['by_split'])}"]
    lines += [f"    {name}{_list(counts)}" for name, counts in rows["by_source"].items()]
    if rows.get("by_reason"):
        lines.append(f"    why{_list(rows['by_reason'])}")
    lines += [f"    {sign} {english[:60]} | {other[:60]}" for english, other in rows["examples"]]
    return lines


def _describe_model(model: ModelState) -> str:
    if not model["out_of_date"]:
        return f"  model {model['model']}: up to date"
    version = "the old version" if model["trained_on"] == "old" else "another version"
    return f"  model {model['model']}: out of date, trained on {version}"


def _list(counts: dict[str, int]) -> str:
    listed = ", ".join(f"{name} {count:,}" for name, count in counts.items() if count)
    return f": {listed}" if listed else ""
