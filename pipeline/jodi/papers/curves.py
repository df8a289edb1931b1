"""Loss and accuracy by epoch, on training and validation data, as one SVG."""

import math
from html import escape

Curve = list[dict[str, float]]  # the rows of a model's curve.csv

_COLOURS = {"train": "#2364aa", "validation": "#d98300"}
_PLOT_WIDTH, _PLOT_HEIGHT = 150, 80
_WIDTH, _HEIGHT = 410, 140  # of a model's pair of plots
_ACROSS = 2  # models in a row


def draw_curves(curves: dict[str, Curve]) -> str:
    """Return an SVG picture with a loss plot and an accuracy plot under each title."""
    width = _ACROSS * _WIDTH
    height = 30 + math.ceil(len(curves) / _ACROSS) * _HEIGHT
    key = " ".join(f'<tspan fill="{colour}">■ {name}</tspan>' for name, colour in _COLOURS.items())
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-family="sans-serif" font-size="11">',
        f'<rect width="100%" height="100%" fill="#fff"/><text x="10" y="18">{key}</text>',
    ]
    for index, (title, curve) in enumerate(curves.items()):
        row, column = divmod(index, _ACROSS)
        parts += [
            f'<g transform="translate({column * _WIDTH + 10} {row * _HEIGHT + 45})">',
            f'<text font-weight="bold">{escape(title)}</text>',
            _plot(curve, "loss", 25),
            _plot(curve, "accuracy", 25 + _WIDTH // 2 - 10),
            "</g>",
        ]
    return "\n".join([*parts, "</svg>\n"])


def _plot(curve: Curve, measure: str, left: int) -> str:
    series = {name: f"{name}_{measure}" for name in _COLOURS if f"{name}_{measure}" in curve[0]}
    top = max([1, *(point[key] for point in curve for key in series.values())])
    last = curve[-1]["epoch"]
    parts = [
        f'<g transform="translate({left} 12)">',
        f'<rect width="{_PLOT_WIDTH}" height="{_PLOT_HEIGHT}" fill="#f3f5f8"/>',
        f'<g text-anchor="end"><text x="-3" y="9">{top:.2g}</text>',
        f'<text x="-3" y="{_PLOT_HEIGHT}">0</text>',
        f'<text x="{_PLOT_WIDTH}" y="{_PLOT_HEIGHT + 13}">{measure}, to epoch {last:g}</text></g>',
    ]
    for name, key in series.items():
        points = []
        for point in curve:
            x = _PLOT_WIDTH * point["epoch"] / (last or 1)
            y = _PLOT_HEIGHT * (1 - point[key] / top)
            points.append(f"{x:.0f},{y:.1f}")
        line = " ".join(points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{_COLOURS[name]}"/>')
    return "".join([*parts, "</g>"])
