"""Which of a corpus's licences asks the most."""

import re
from collections.abc import Sequence

from jodi_formats.manifests.corpus import LicenceSummary, Terms

_NON_COMMERCIAL = (
    r"\bNC\b|non.?commercial|\bnot? (\w+ ){0,3}commercial|commercial \w+ (is )?(not|prohib|forbid)"
    r"|(research|academic|educational|personal)\b.*\bonly|only for (research|academic)"
    r"|non.?profit|not.for.profit"
    r"|TED's usage policy"  # which is CC BY-NC-ND
)
_NO_CHANGES = r"\bND\b|non?.?deriv|TED's usage policy"
_SHARE_ALIKE = r"\bSA\b|share.?alike|GPL|ODbL|GFDL"
# From the most restrictive down: what a text must name, and what that means.
# A text that names several licences counts as its strictest.
_KINDS = (
    ([_NON_COMMERCIAL, _NO_CHANGES], "non-commercial use only, and no changed versions"),
    ([_NO_CHANGES], "no changed versions may be shared"),
    ([_NON_COMMERCIAL, _SHARE_ALIKE], "non-commercial use only, shared on the same terms"),
    ([_NON_COMMERCIAL], "non-commercial use only"),
    ([_SHARE_ALIKE], "give credit, and share on the same terms"),
    ([r"CC.?BY|ODC.By|\bMIT\b|Apache|BSD|attribution"], "give credit"),
    ([r"CC.?0|public domain|PDDL|Unlicense"], "no conditions"),
)
_SHARE_ALIKE_RANK = 4
# As in cc_by_nc and CCBYNC4.0.
_WORD_JOINS = re.compile(r"_|(?<=BY|NC)(?=NC|ND|SA)|(?<=[a-z])(?=\d)", re.IGNORECASE)


def _names(licence: str, pattern: str) -> bool:
    return bool(re.search(pattern, _WORD_JOINS.sub(" ", licence), re.IGNORECASE))


def _rank(licence: str) -> int | None:
    if licence.lower().startswith("unknown"):
        return None
    for rank, (patterns, _) in enumerate(_KINDS):
        if all(_names(licence, pattern) for pattern in patterns):
            return rank
    return None


def _covers(stricter: int, other: int) -> bool:
    """Whether to obey a licence of one rank is to obey another licence, of the other rank."""
    is_non_commercial = _NON_COMMERCIAL in _KINDS[other][0]
    return stricter < other and (not is_non_commercial or _NON_COMMERCIAL in _KINDS[stricter][0])


def weigh_licences(sources: Sequence[Terms]) -> LicenceSummary:
    """The strictest licence that Jodi recognises, and the sources whose terms it does not."""
    ranks = [(_rank(source.licence), source.licence, source.name) for source in sources]
    known = sorted({(rank, licence) for rank, licence, _ in ranks if rank is not None})
    top, strictest = known[0] if known else (None, None)
    return LicenceSummary(
        most_restrictive=strictest,
        means=None if top is None else _KINDS[top][1],
        not_covered=[text for rank, text in known[1:] if not _covers(known[0][0], rank)],
        non_commercial=[name for _, licence, name in ranks if _names(licence, _NON_COMMERCIAL)],
        not_established=[name for rank, _, name in ranks if rank is None],
        conflict=top != _SHARE_ALIKE_RANK and _SHARE_ALIKE_RANK in dict(known),
    )


def describe_licence(weighed: LicenceSummary) -> list[str]:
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
