"""Write report.html, and render the templates that the dataset cards use too."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from jodi.corpus.report.figures import Figures, funnel
from jodi.corpus.report.licences import describe_licence
from jodi.corpus.report.reasons import REASONS, describe_stretch
from jodi.text.languages import Pair
from jodi_formats.manifests.corpus import CorpusManifest, SourceRecord

REPORT = "report.html"


def page_content(manifest: CorpusManifest, pair: Pair) -> dict[str, Any]:
    """What the report and the full card both show."""
    return {
        "corpus": manifest,
        "pair": pair,
        "sources": _sources(manifest),
        "files": {k: v for k, v in manifest.origins.items() if v.source is None},
        "licence": describe_licence(manifest.licence),
    }


def write_report(folder: Path, manifest: CorpusManifest, figures: Figures, pair: Pair) -> None:
    content = {
        **page_content(manifest, pair),
        "reasons": REASONS,
        "describe_stretch": describe_stretch,
        "funnel": funnel(manifest),
        "examples": figures.examples(),
        "review": figures.for_review(),
        "overlaps": figures.overlaps(),
        "lengths": figures.lengths(),
        "variants": figures.variants(),
    }
    text = render("report.html.jinja", content)
    (folder / REPORT).write_text(text, encoding="utf-8", newline="\n")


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


def _sources(manifest: CorpusManifest) -> list[dict[str, Any]]:
    """Each source that gave rows, with its terms and the sum of its files' counts."""
    sources = []
    for record in [*manifest.sources, manifest.contributions]:
        name = record.name if isinstance(record, SourceRecord) else None
        if own := [counts for counts in manifest.origins.values() if counts.source == name]:
            kept = Counter[str]()
            for counts in own:
                kept.update(counts.kept)
            read = sum(counts.read for counts in own)
            sources.append(
                {
                    **vars(record),
                    "credit": record.credit or "",
                    "citation": record.citation or "",
                    "read": read,
                    "kept": dict(kept),
                }
            )
    return sources


def plain_markdown(text: object) -> str:
    escaped = re.sub(r"[\\`*_\[\]|#~$]", r"\\\g<0>", " ".join(str(text).split()))
    return escaped.replace("&", "&amp;").replace("<", "&lt;")
