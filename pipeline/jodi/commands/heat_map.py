"""Attention as a web page: a browser shapes Devanagari and Telugu, and plotting libraries don't."""

from html import escape
from pathlib import Path

from jodi.translator import Translator
from jodi_trainer.errors import JodiError

_START = '<!doctype html>\n<meta name="generator" content="jodi attention">'
_HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Attention</title>
<style>
body { font: 1rem/1.4 system-ui, "Noto Sans Devanagari", "Noto Sans Telugu", sans-serif; }
table { border-spacing: 2px; }
th { font-weight: normal; padding: 0 .4rem; white-space: nowrap; }
th[scope=row] { text-align: right; }
td { min-width: 2.6rem; height: 2.2rem; text-align: center; font-size: .75rem; }
</style>"""


def write_heat_map(
    model: Path, sentence: str, out: Path, beam: int | None, direction: str | None = None
) -> str:
    """Returns the translation."""
    if out.exists() and not out.read_bytes().startswith(_START.encode()):
        raise JodiError(f"{out} exists and is not a heat map, so it was left alone.")
    translator = Translator(model, direction)
    found = translator.attention(sentence, beam)
    source, target = translator.source.code, translator.target.code
    heads = "".join(f'<th scope="col" lang="{source}">{escape(word)}' for word in found.source)
    rows = (
        f'<tr><th scope="row" lang="{target}">{escape(word)}{"".join(map(_cell, weights))}'
        for word, weights in zip(found.translation, found.weights, strict=True)
    )
    legend = (
        "<p>Each row is a word of the translation, and shows where the model looked, in percent."
    )
    page = [_START, _HEAD, f"<table><tr><td>{heads}", *rows, "</table>", legend, ""]
    out.write_text("\n".join(page), encoding="utf-8")
    return " ".join(found.translation[:-1])


def _cell(weight: float) -> str:
    colours = (
        f"background:hsl(211 66% {97 - 65 * weight:.0f}%);color:#{'fff' if weight > 0.6 else '000'}"
    )
    return f'<td style="{colours}">{100 * weight:.0f}'
