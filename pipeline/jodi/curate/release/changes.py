"""CHANGES.md: how a release differs from the one before it.

It gives counts alone. To quote a removed row would publish again what someone has withdrawn.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from jodi.corpus.diff import count_changed_rows
from jodi.corpus.report.pages import plain_markdown
from jodi.corpus.splits import SPLITS
from jodi.curate.release.records import Release


def describe_changes(new: Release, earlier: Release | None, corpus: Path, cache: Path) -> str:
    """Return the text of the file. `cache` is DVC's, which may still have the earlier splits."""
    if not earlier:
        pairs = sum(new.sizes.values())
        return f"# Changes in {new.name}\n\nThis is the first release. It has {pairs:,} pairs.\n"
    lines = [f"# Changes from {earlier.name} to {new.name}", ""]
    if counts := _added_and_removed(earlier, corpus, cache):
        lines += [
            "Pairs added: {:,}. Pairs removed: {:,}. An edited pair counts as both.".format(
                *counts
            ),
            "",
        ]
    tables = {"Split": (earlier.sizes, new.sizes), "Source": (earlier.by_source, new.by_source)}
    for title, (before, after) in tables.items():
        lines += [f"| {title} | {earlier.name} | {new.name} | Change |", "|---|--:|--:|--:|"]
        for name in before | after:
            old, now = before.get(name, 0), after.get(name, 0)
            lines.append(f"| {plain_markdown(name)} | {old:,} | {now:,} | {now - old:+,} |")
        lines.append("")
    return "\n".join(lines)


def _added_and_removed(earlier: Release, corpus: Path, cache: Path) -> tuple[int, int] | None:
    with TemporaryDirectory() as folder:
        for split in SPLITS:
            digest = earlier.files[split]
            stored = cache / digest[:2] / digest[2:]
            if not stored.is_file():  # `dvc gc` has removed it, or this clone never fetched it
                return None
            shutil.copyfile(stored, Path(folder, f"{split}.parquet"))
        return count_changed_rows(Path(folder), corpus)
