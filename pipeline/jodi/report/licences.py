"""Which of a corpus's licences asks the most."""

import re
from typing import Any

# From the most restrictive down. A text that names several counts as its strictest.
_KINDS = (
    (r"\bND\b|no.?deriv", "no changed versions may be shared"),
    (r"\bNC.SA\b|non.?commercial.share", "non-commercial use only, shared on the same terms"),
    (r"\bNC\b|non.?commercial|research (use )?only", "non-commercial use only"),
    (r"\bSA\b|share.?alike|GPL|ODbL|GFDL", "give credit, and share on the same terms"),
    (r"CC.?BY|ODC.By|\bMIT\b|Apache|BSD|attribution", "give credit"),
    (r"CC.?0|public domain|PDDL|Unlicense", "no conditions"),
)
_SHARE_ALIKE = 3


def _rank(licence: str) -> int | None:
    if licence.lower().startswith("unknown"):
        return None
    found = (at for at, (pattern, _) in enumerate(_KINDS) if re.search(pattern, licence, re.I))
    return next(found, None)


def weigh_licences(sources: list[dict[str, Any]]) -> dict[str, Any]:
    """The strictest licence that Jodi recognises, and the sources whose terms it does not."""
    ranks = [(_rank(source["licence"]), source["licence"], source["name"]) for source in sources]
    known = sorted((rank, licence) for rank, licence, _ in ranks if rank is not None)
    rank, strictest = known[0] if known else (None, None)
    return {
        "most_restrictive": strictest,
        "means": None if rank is None else _KINDS[rank][1],
        "not_established": [name for rank, _, name in ranks if rank is None],
        "conflict": rank is not None and rank < _SHARE_ALIKE and _SHARE_ALIKE in dict(known),
    }


def describe_licence(weighed: dict[str, Any]) -> list[str]:
    sentences = []
    if weighed["most_restrictive"]:
        sentences.append(
            f"The most restrictive licence in this corpus is {weighed['most_restrictive']}: "
            f"{weighed['means']}."
        )
    if weighed["conflict"]:
        sentences.append(
            "It also has share-alike text, which may not be put under stricter terms, "
            "so each row keeps the licence of its own source."
        )
    if weighed["not_established"]:
        sentences.append(
            f"The terms of {', '.join(weighed['not_established'])} are not established, and may "
            "be stricter than any other. Settle them before you publish."
        )
    return sentences
