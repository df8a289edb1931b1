"""Refuse a source that is broken as a whole, which would leave the corpus quietly smaller."""

from collections import Counter
from collections.abc import Mapping

from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import Origin

_FEWEST_FAULTS = 10
_MOST_FAULTY = 0.9
# These rows are good pairs, which the corpus has already or has no room for.
_NO_FAULT = ("duplicate", "leak", "benchmark_overlap", "too_long")
_OTHER_PAIR = "other_pair"


def refuse_faulty_sources(origins: dict[str, Origin], remedies: Mapping[str, str]) -> None:
    """`origins` has each file's counts. `remedies` names the sources to check, with advice."""
    refusals = []
    for source, remedy in remedies.items():
        kept, rejected = 0, Counter[str]()
        for counts in origins.values():
            # A benchmark is never filtered, so its rows would vouch for a broken training file.
            if counts.source == source and counts.use not in ("validation", "test"):
                kept += sum(counts.kept.values())
                rejected.update(counts.rejected)
        del rejected[_OTHER_PAIR]
        if _is_faulty(kept, rejected):
            reasons = ", ".join(f"{reason} {count:,}" for reason, count in rejected.most_common())
            refusals.append(
                f"The source {source} is faulty: {rejected.total():,} of its "
                f"{kept + rejected.total():,} rows were rejected ({reasons}). {remedy}"
            )
    if refusals:
        raise JodiError("\n".join(refusals))


def _is_faulty(kept: int, rejected: Counter[str]) -> bool:
    faults = sum(count for reason, count in rejected.items() if reason not in _NO_FAULT)
    judged = kept + rejected.total()
    if 2 * rejected["misaligned"] > faults:
        # A long row is rejected for its length alone, also in a stretch of unrelated sides.
        judged -= rejected["too_long"]
    return faults >= max(_FEWEST_FAULTS, _MOST_FAULTY * judged)
