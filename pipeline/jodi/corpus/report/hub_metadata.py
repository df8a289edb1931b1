"""The languages and the licence of a dataset card, in the forms that the hub accepts."""

import json
import re

from jodi.text.languages import Language
from jodi_formats.manifests.corpus import LicenceSummary

# The hub's ids for the licences that Jodi can rank. It lacks some versions, such as cc-by-nd-3.0.
_LICENCE_IDS = re.compile(
    r"cc-by-(2\.[05]|[34]\.0)|cc-by-(sa|nc-nd)-[34]\.0|cc-by-nc(-sa)?-[234]\.0|cc-by-nd-4\.0"
    r"|cc0-1\.0|mit|apache-2\.0|bsd(-[23]-clause)?|gpl(-[23]\.0)?|gfdl|odc-by|odbl|pddl|unlicense"
)
_OTHER_SPELLINGS = {"cc0": "cc0-1.0"}
BCP47_TAGS = {"hinglish": "hi-Latn"}


def _language_tag(language: Language) -> str:
    """Return its BCP 47 tag. A code of more than two letters may be the user's own invention."""
    if language.code in BCP47_TAGS:
        return BCP47_TAGS[language.code]
    if len(language.code) == 2:
        return language.code
    return language.iso3 or (language.code if len(language.code) == 3 else "und")


def hub_metadata(languages: list[Language], weighed: LicenceSummary) -> str:
    """Return the lines of YAML that give a card's languages and licence."""
    tags = [_language_tag(language) for language in languages]
    # `language` takes bare ISO 639 codes only.
    codes = list(dict.fromkeys(tag.partition("-")[0] for tag in tags))
    lines = [f"language: {json.dumps(codes)}"]
    if codes != tags:
        lines.append(f"language_bcp47: {json.dumps(tags)}")
    return "\n".join([*lines, *_licence_lines(weighed)])


def _licence_lines(weighed: LicenceSummary) -> list[str]:
    """Give the hub's id if one licence covers everything, or else a name that warns the reader."""
    strictest = _as_id(weighed.most_restrictive or "")
    has_rivals = any(_as_id(licence) != strictest for licence in weighed.not_covered)
    covers_all = not (has_rivals or weighed.not_established or weighed.conflict)
    if covers_all and _LICENCE_IDS.fullmatch(strictest):
        return [f"license: {strictest}"]
    if not strictest and not weighed.non_commercial:
        return ["license: unknown"]
    words = [strictest or "unknown"]
    if strictest and not covers_all:
        words.append("and-other-terms")
    if weighed.non_commercial and "non-commercial" not in strictest:
        words.insert(0, "non-commercial")
    return ["license: other", f"license_name: {'-'.join(words)}"]


def _as_id(licence: str) -> str:
    """Write a licence in lower case with hyphens, as the hub wants even in `license_name`."""
    name = re.sub(r"[^a-z0-9.]+", "-", licence.lower()).strip("-.")
    return _OTHER_SPELLINGS.get(name, name)
