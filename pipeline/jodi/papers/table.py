"""Write the experiments' scores as tables, in papers/results.md."""

import json
from collections.abc import Iterable
from typing import Any

from jodi.corpus.report.pages import plain_markdown
from jodi.models.evaluate.wording import describe_setting, with_interval
from jodi.papers.curves import draw_curves
from jodi.papers.settings import PAPERS, Experiment, Result, experiments, scores_of

RESULTS = PAPERS / "results.md"
CURVES = PAPERS / "curves.svg"

_NAMES = {"chrf++": "chrF++", "bleu": "BLEU"}
_KEY = """\
The papers' own data sets are not available, so a published figure is context and not a
like-for-like result. Intervals are 95%. `p` is the larger of the paired bootstrap's two p-values,
for chrF++ and BLEU, against the first row. Accuracy is given without and with padding.
"""


def write_results() -> None:
    """Write a section for each experiment, and a picture of all the training curves."""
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
    """Return an experiment's section in Markdown: scores, scores by length, and samples."""
    scores = _read(name)
    results = scores["results"]
    first = results[0]
    lines = [f"## {experiment.paper}: {experiment.direction}\n"]
    if experiment.published:
        lines.append(f"Published: {experiment.published}.\n")
    lines.append(f"{scores['sizes']['train']:,} training pairs; {describe_setting(first)}.\n")
    heads = "chrF++", "BLEU", "p", "BLEU-1 to 3", "BLEU-1 on training", "Accuracy", "Minutes"
    lines.append(_table(["System", *heads], map(_row, results)))
    lines += filter(None, map(_remark, results))
    return "\n".join([*lines, "", _length_table(results), _sample_table(results)])


def _length_table(results: list[Result]) -> str:
    groups = results[0]["by_length"]
    heads = [f"{name} words ({group['pairs']})" for name, group in groups.items()]
    rows = []
    for result in results:
        scores = [f"{group['bleu']:.1f}" for group in result["by_length"].values()]
        rows.append([_label(result), *scores])
    return _table(["BLEU by source length", *heads], rows)


def _sample_table(results: list[Result]) -> str:
    def first_few(result: Result, key: str) -> list[str]:
        return [sample[key] for sample in result["samples"][:3]]

    rows = [["Reference", *first_few(results[0], "reference")]]
    rows += [[_label(result), *first_few(result, "translation")] for result in results]
    return _table(["Source", *first_few(results[0], "source")], rows)


def _read(name: str) -> Any:
    return json.loads(scores_of(name).read_bytes())


def _label(result: Result) -> str:
    recipe, last = result["recipe"], result["curve"][-1]
    if not recipe["batch_sentences"]:
        return f"{result['system']}, {last['step']:,} steps"
    return f"{result['system']}, batch {recipe['batch_sentences']}, {last['epoch']:g} epochs"


def _row(result: Result) -> list[str]:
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


def _remark(result: Result) -> str:
    """Return a line on what attention gained or what a leak gave, or "" if neither applies."""
    if gains := result.get("attention"):
        listed = (
            f"{_NAMES[metric]} {gain['gain']:+.1f} (p {gain['p']:.3f})"
            for metric, gain in gains.items()
        )
        return f"- Attention in {_label(result)}: {', '.join(listed)}."
    if groups := result.get("by_leak"):
        listed = (
            f"{group['bleu']:.1f} on the {group['pairs']:,} {name}"
            for name, group in groups.items()
        )
        return f"- BLEU of {_label(result)}, by test pairs seen in training: {', '.join(listed)}."
    return ""


def _table(heads: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(map(plain_markdown, row))} |\n" for row in (heads, *rows)]
    return "".join([lines[0], "|---" * len(heads) + "|\n", *lines[1:]])
