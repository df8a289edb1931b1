"""papers/results.md."""

import json
from collections.abc import Iterable
from typing import Any

from jodi.corpus.report.pages import plain_markdown
from jodi.models.evaluate.wording import describe_setting, with_interval
from jodi.papers.curves import draw_curves
from jodi.papers.settings import PAPERS, Experiment, experiments, scores_of

RESULTS, CURVES = PAPERS / "results.md", PAPERS / "curves.svg"

_NAMES = {"chrf++": "chrF++", "bleu": "BLEU"}
_KEY = """\
The papers' own data sets are not available, so a published figure is context and not a
like-for-like result. Intervals are 95%. `p` is the larger of the paired bootstrap's two p-values,
for chrF++ and BLEU, against the first row. Accuracy is given without and with padding.
"""


def write_results() -> None:
    known = experiments()
    sections = [describe_experiment(name, experiment) for name, experiment in known.items()]
    page = ["# The papers' systems\n", _KEY, *sections, f"## Curves\n\n![Curves]({CURVES.name})\n"]
    RESULTS.write_text("\n".join(page), encoding="utf-8")
    curves = {
        f"{name}: {_label(result)}": result["curve"]
        for name in known
        for result in _read(name)["results"]
        if result["seconds"] is not None  # a snapshot's curve is the start of another
    }
    CURVES.write_text(draw_curves(curves), encoding="utf-8")


def describe_experiment(name: str, experiment: Experiment) -> str:
    scores = _read(name)
    results, first = scores["results"], scores["results"][0]
    lines = [f"## {experiment.paper}: {experiment.direction}\n"]
    if experiment.published:
        lines.append(f"Published: {experiment.published}.\n")
    lines.append(f"{scores['sizes']['train']:,} training pairs; {describe_setting(first)}.\n")
    heads = "chrF++", "BLEU", "p", "BLEU-1 to 3", "BLEU-1 on training", "Accuracy", "Minutes"
    lines.append(_table(["System", *heads], map(_row, results)))
    lines += filter(None, map(_remark, results))
    lengths = [f"{name} words ({group['pairs']})" for name, group in first["by_length"].items()]
    by_length = (
        [_label(r), *(f"{g['bleu']:.1f}" for g in r["by_length"].values())] for r in results
    )
    lines += ["", _table(["BLEU by source length", *lengths], by_length)]
    samples = [
        [key.title(), *(s[key] for s in first["samples"][:3])] for key in ("source", "reference")
    ]
    samples += [[_label(r), *(s["translation"] for s in r["samples"][:3])] for r in results]
    return "\n".join([*lines, _table(samples[0], samples[1:])])


def _read(name: str) -> Any:
    return json.loads(scores_of(name).read_bytes())


def _label(result: dict[str, Any]) -> str:
    recipe, last = result["recipe"], result["curve"][-1]
    if not recipe["batch_sentences"]:
        return f"{result['system']}, {last['step']:,} steps"
    return f"{result['system']}, batch {recipe['batch_sentences']}, {last['epoch']:g} epochs"


def _row(result: dict[str, Any]) -> list[str]:
    return [
        _label(result),
        with_interval(result, "chrf++"),
        with_interval(result, "bleu"),
        "" if result["bleu_p"] is None else f"{max(result['chrf++_p'], result['bleu_p']):.3f}",
        " / ".join(f"{result[f'bleu-{order}']:.1f}" for order in (1, 2, 3)),
        f"{result['train_bleu-1']:.1f}",
        f"{result['accuracy']:.2f} / {result['padded_accuracy']:.2f}",
        "" if result["seconds"] is None else f"{result['seconds'] / 60:.1f}",
    ]


def _remark(result: dict[str, Any]) -> str:
    if gains := result.get("attention"):
        listed = (
            f"{_NAMES[metric]} {g['gain']:+.1f} (p {g['p']:.3f})" for metric, g in gains.items()
        )
        return f"- Attention in {_label(result)}: {', '.join(listed)}."
    if groups := result.get("by_leak"):
        listed = (f"{g['bleu']:.1f} on the {g['pairs']:,} {name}" for name, g in groups.items())
        return f"- BLEU of {_label(result)}, by test pairs seen in training: {', '.join(listed)}."
    return ""


def _table(heads: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(map(plain_markdown, row))} |\n" for row in (heads, *rows)]
    return "".join([lines[0], "|---" * len(heads) + "|\n", *lines[1:]])
