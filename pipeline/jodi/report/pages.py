"""Write report.html and the dataset card."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from jodi.languages import Pair
from jodi.report.figures import Figures, funnel
from jodi.report.licences import describe_licence
from jodi.report.reasons import REASONS, describe_stretch

REPORT, CARD = "report.html", "README.md"
_CARD_MARK = "<!-- Written by Jodi, and again at every build. -->"
_HUB_LICENCE = r"cc-by(-nc)?(-sa|-nd)?-[34]\.0|cc0-1\.0|mit|apache-2\.0|odc-by|odbl"


def write_pages(
    folder: Path, earlier: Path, manifest: dict[str, Any], figures: Figures, pair: Pair
) -> None:
    """`earlier` is the folder being replaced, where a README of the user's own must survive."""
    content = {
        "corpus": manifest,
        "pair": pair,
        "sources": _sources(manifest),
        "files": {k: v for k, v in manifest["origins"].items() if v["source"] is None},
        "licence": describe_licence(manifest["licence"]),
        "hub_licence": hub_licence(manifest["licence"]),
        "mark": _CARD_MARK,
        "reasons": REASONS,
        "describe_stretch": describe_stretch,
        "funnel": funnel(manifest),
        "examples": figures.examples(),
        "review": figures.for_review(),
        "overlaps": figures.overlaps(),
        "lengths": figures.lengths(),
        "variants": figures.variants(),
    }
    is_users = (earlier / CARD).is_file() and _CARD_MARK.encode() not in (
        earlier / CARD
    ).read_bytes()
    card = "dataset-card.md" if is_users else CARD
    for name, template in ((REPORT, "report.html.jinja"), (card, "card.md.jinja")):
        text = render(template, content)
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


def render(template: str, content: dict[str, Any]) -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=lambda name: ".html" in (name or ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"count": "{:,}".format, "plain": plain_markdown}
    return templates.get_template(template).render(content)


def _sources(manifest: dict[str, Any]) -> list[dict[str, Any]]:
    """Each source that gave rows, with its terms and the sum of its files' counts."""
    sources = []
    for record in [*manifest["sources"], manifest["contributions"]]:
        name = record["name"] if "files" in record else None
        if own := [counts for counts in manifest["origins"].values() if counts["source"] == name]:
            kept = Counter[str]()
            for counts in own:
                kept.update(counts["kept"])
            read = sum(counts["read"] for counts in own)
            sources.append(
                {"credit": "", "citation": "", **record, "read": read, "kept": dict(kept)}
            )
    return sources


def hub_licence(weighed: dict[str, Any]) -> str:
    name = re.sub(r"[ _]", "-", (weighed["most_restrictive"] or "").lower())
    if weighed["not_established"]:
        return "unknown"
    return name if re.fullmatch(_HUB_LICENCE, name) and not weighed["conflict"] else "other"


def plain_markdown(text: object) -> str:
    escaped = re.sub(r"[\\`*_\[\]|#~$]", r"\\\g<0>", " ".join(str(text).split()))
    return escaped.replace("&", "&amp;").replace("<", "&lt;")
