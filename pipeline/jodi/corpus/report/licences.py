"""Work out which of a corpus's licences asks the most, from the free text that names them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from jodi_formats.manifests.corpus import LicenceSummary, Terms

_NON_COMMERCIAL = (
    # CC BY-NC, "non-commercial", "not for any commercial use", "commercial use is prohibited"
    r"\bNC\b|non.?commercial|\bnot? (\w+ ){0,3}commercial|commercial \w+ (is )?(not|prohib|forbid)"
    # "for research purposes only"
    r"|(research|academic|educational|personal)\b.*\bonly|only for (research|academic)"
    r"|non.?profit|not.for.profit"
    r"|TED's usage policy"  # which is CC BY-NC-ND
)
_NO_CHANGES = r"\bND\b|non?.?deriv|TED's usage policy"
_SHARE_ALIKE = r"\bSA\b|share.?alike|GPL|ODbL|GFDL"
_CREDIT = r"CC.?BY|ODC.By|\bMIT\b|Apache|BSD|attribution"
_NO_CONDITIONS = r"CC.?0|public domain|PDDL|Unlicense"


class _Kind(NamedTuple):
    conditions: list[str]  # patterns that a licence's text must all match
    means: str


_PLAIN_SHARE_ALIKE = _Kind([_SHARE_ALIKE], "give credit, and share on the same terms")
# From the most restrictive down, and a kind's index is its rank.
# A text that names several licences counts as its strictest.
_KINDS = (
    _Kind([_NON_COMMERCIAL, _NO_CHANGES], "non-commercial use only, and no changed versions"),
    _Kind([_NO_CHANGES], "no changed versions may be shared"),
    _Kind([_NON_COMMERCIAL, _SHARE_ALIKE], "non-commercial use only, shared on the same terms"),
    _Kind([_NON_COMMERCIAL], "non-commercial use only"),
    _PLAIN_SHARE_ALIKE,
    _Kind([_CREDIT], "give credit"),
    _Kind([_NO_CONDITIONS], "no conditions"),
)
# Where words are run together, as in cc_by_nc and CCBYNC4.0.
_WORD_JOINS = re.compile(r"_|(?<=BY|NC)(?=NC|ND|SA)|(?<=[a-z])(?=\d)", re.IGNORECASE)


def _mentions(licence: str, pattern: str) -> bool:
    return bool(re.search(pattern, _WORD_JOINS.sub(" ", licence), re.IGNORECASE))


def _rank(licence: str) -> int | None:
    """Return the index of its kind in `_KINDS`, or None if Jodi does not recognise it."""
    if licence.lower().startswith("unknown"):
        return None
    for rank, kind in enumerate(_KINDS):
        if all(_mentions(licence, pattern) for pattern in kind.conditions):
            return rank
    return None


def _covers(stricter: int, other: int) -> bool:
    """Tell whether to obey a licence of one rank is also to obey a licence of the other rank."""
    if stricter >= other:
        return False
    if _NON_COMMERCIAL in _KINDS[other].conditions:
        return _NON_COMMERCIAL in _KINDS[stricter].conditions
    return True


def weigh_licences(sources: Sequence[Terms]) -> LicenceSummary:
    """Find the strictest licence that Jodi recognises, and the sources whose terms it does not."""
    ranks = {source.licence: _rank(source.licence) for source in sources}
    non_commercial = [s.name for s in sources if _mentions(s.licence, _NON_COMMERCIAL)]
    not_established = [s.name for s in sources if ranks[s.licence] is None]
    known = sorted((rank, licence) for licence, rank in ranks.items() if rank is not None)
    if not known:
        return LicenceSummary(non_commercial=non_commercial, not_established=not_established)
    top_rank, strictest = known[0]
    has_share_alike = any(_KINDS[rank] is _PLAIN_SHARE_ALIKE for rank, _ in known)
    return LicenceSummary(
        most_restrictive=strictest,
        means=_KINDS[top_rank].means,
        not_covered=[licence for rank, licence in known[1:] if not _covers(top_rank, rank)],
        non_commercial=non_commercial,
        not_established=not_established,
        conflict=has_share_alike and _KINDS[top_rank] is not _PLAIN_SHARE_ALIKE,
    )


def describe_licence(weighed: LicenceSummary) -> list[str]:
    """Say in a few sentences what may be done with the corpus."""
    sentences = []
    if weighed.most_restrictive:
        sentences.append(
            f"The most restrictive licence in this corpus is {weighed.most_restrictive}: "
            f"{weighed.means}."
        )
    if names := weighed.non_commercial:
        sentences.append(f"The text of {', '.join(names)} is for non-commercial use only.")
    if weighed.conflict:
        sentences.append(
            "It also has share-alike text, which may not be put under stricter terms, "
            "so each row keeps the licence of its own source."
        )
    if weighed.not_established:
        sentences.append(
            f"The terms of {', '.join(weighed.not_established)} are not established, and may "
            "be stricter than any other. Settle them before you publish."
        )
    return sentences
