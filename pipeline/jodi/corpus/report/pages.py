"""Write report.html, and render the templates that the dataset cards use too."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from jodi.config.layout import REVIEW_PORT
from jodi.corpus.report.documents import describe_use
from jodi.corpus.report.figures import Figures, contributed_rejections, funnel
from jodi.corpus.report.licences import describe_licence
from jodi.corpus.report.reasons import REASONS
from jodi.corpus.report.summary import describe_cut, describe_decisions, describe_stretch
from jodi.text.languages import Pair
from jodi_formats.manifests.corpus import CorpusManifest, Terms

REPORT = "report.html"


class SourceTotals(NamedTuple):
    """A source's terms, and the sum of its files' counts."""

    terms: Terms
    read: int
    kept: dict[str, int]  # rows, by split
    sizes: dict[str, int]  # pairs, by split


def page_content(manifest: CorpusManifest, pair: Pair) -> dict[str, object]:
    """Return what the report and the full card both show."""
    return {
        "corpus": manifest,
        "pair": pair,
        "sources": _sources(manifest),
        "files": {name: file for name, file in manifest.origins.items() if file.source is None},
        "licence": describe_licence(manifest.licence),
    }


def write_report(folder: Path, manifest: CorpusManifest, figures: Figures, pair: Pair) -> None:
    """Write report.html: one page, which needs no script and no network."""
    examples = figures.examples()
    content = {
        **page_content(manifest, pair),
        "files": {name: file for name, file in manifest.origins.items() if file.is_contributed},
        "reasons": REASONS,
        "review_port": REVIEW_PORT,
        "describe_decisions": describe_decisions,
        "contributed": contributed_rejections(folder, manifest, pair, examples),
        "describe_cut": describe_cut,
        "describe_stretch": describe_stretch,
        "documents": manifest.documents or {},
        "describe_use": describe_use,
        "funnel": funnel(manifest),
        "examples": examples,
        "review": figures.for_review(),
        "overlaps": figures.overlaps(),
        "lengths": figures.lengths(),
        "variants": figures.variants(),
    }
    text = render("report.html.jinja", content)
    (folder / REPORT).write_text(text, encoding="utf-8", newline="\n")


def render(template: str, content: Mapping[str, object]) -> str:
    """Fill in a template of this folder. HTML is escaped; for Markdown, use the filter `plain`."""
    return _templates().get_template(template).render(content)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=lambda name: ".html" in (name or ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"count": "{:,}".format, "plain": plain_markdown}
    return templates


def _sources(manifest: CorpusManifest) -> list[SourceTotals]:
    """Add up the counts of each source that gave rows. Contributors' files come last, as one."""
    terms_by_source: dict[str | None, Terms] = {source.name: source for source in manifest.sources}
    terms_by_source[None] = manifest.contributions
    totals = []
    for name, terms in terms_by_source.items():
        files = [origin for origin in manifest.origins.values() if origin.source == name]
        if not files:
            continue
        kept, sizes = Counter[str](), Counter[str]()
        for file in files:
            kept.update(file.kept)
            sizes.update(file.sizes)
        totals.append(
            SourceTotals(terms, sum(file.read for file in files), dict(kept), dict(sizes))
        )
    return totals


def plain_markdown(text: object) -> str:
    """Escape text so that Markdown shows it as it is, on one line."""
    escaped = re.sub(r"[\\`*_\[\]|#~$]", r"\\\g<0>", " ".join(str(text).split()))
    return escaped.replace("&", "&amp;").replace("<", "&lt;")
