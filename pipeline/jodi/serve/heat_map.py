"""Attention as a web page: a browser shapes Devanagari and Telugu, and plotting libraries don't."""

from html import escape
from importlib.resources import files
from pathlib import Path

from jodi.models.translate.translator import Translator
from jodi_formats.errors import JodiError

_START = '<!doctype html>\n<meta name="generator" content="jodi attention">'
_HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Attention</title>
<style>
body { font: 1rem/1.4 system-ui, "Noto Sans Devanagari", "Noto Sans Telugu", sans-serif; }
"""


def write_heat_map(
    model: Path, sentence: str, out: Path, beam: int | None, direction: str | None = None
) -> str:
    """Write the page for one sentence, and return its translation."""
    if out.exists() and not out.read_bytes().startswith(_START.encode()):
        raise JodiError(f"{out} exists and is not a heat map, so it was left alone.")
    translator = Translator(model, direction)
    attention = translator.attention(sentence, beam)
    source, target = translator.source.code, translator.target.code
    heads = "".join(_heading(word, "col", source) for word in attention.source)
    rows = (
        f"<tr>{_heading(word, 'row', target)}{''.join(map(_cell, weights))}"
        for word, weights in zip(attention.translation, attention.weights, strict=True)
    )
    legend = (
        "<p>Each row is a word of the translation, and shows where the model looked, in percent."
    )
    style = files("jodi.serve").joinpath("page/heat-map.css").read_text(encoding="utf-8")
    table = [f'<div class="map"><table><thead><tr><td>{heads}<tbody>', *rows, "</table></div>"]
    page = [_START, f"{_HEAD}{style}</style>", *table, legend, ""]
    out.write_text("\n".join(page), encoding="utf-8")
    return " ".join(attention.translation[:-1])  # without <end>


def _heading(word: str, scope: str, language: str) -> str:
    return f'<th scope="{scope}" lang="{language}"><span>{escape(word)}</span>'


def _cell(weight: float) -> str:
    """Shade a cell by its weight, as page/heat-map.js does."""
    background = f"hsl(211 66% {97 - 65 * weight:.0f}%)"
    ink = "#fff" if weight > 0.6 else "#000"
    return f'<td style="background:{background};color:{ink}">{100 * weight:.0f}'
