"""Scores and comparisons as text for the terminal."""

from jodi.corpus.report.summary import SAMPLE_NOTICE
from jodi.models.evaluate.scoring import Scores

_METRICS = ("chrf++", "bleu")
_CELL_WIDTH = 25
_TEXT_NOTICES = {
    "simple": "simplified text: lower case, no punctuation",
    "simple-no-digits": "simplified text: lower case, no punctuation, no digits",
}


def describe_setting(scores: Scores) -> str:
    """Say in one line what was scored, and on what kind of text."""
    title = f"{scores['direction']} on {scores['pairs']:,} {scores['split']} pairs"
    if scores["pretokenizer"] != "none":
        title += f", tokenised with {scores['pretokenizer']}"
    if scores["text"] in _TEXT_NOTICES:
        title += f" ({_TEXT_NOTICES[scores['text']]})"
    if scores["sample"]:
        title += f" ({SAMPLE_NOTICE})"
    return title


def describe_scores(scores: Scores) -> str:
    """Return what `jodi evaluate` prints."""
    lines = [
        describe_setting(scores) + (f", beam {scores['beam']}" if scores["beam"] else ""),
        f"  chrF++ {scores['chrf++']:6.2f}  {scores['chrf++_signature']}",
        f"  BLEU   {scores['bleu']:6.2f}  {scores['bleu_signature']}",
        "  BLEU-1 to 4: " + ", ".join(f"{scores[f'bleu-{n}']:.2f}" for n in range(1, 5)),
    ]
    if "accuracy" in scores:
        right, padded = scores["accuracy"], scores["padded_accuracy"]
        lines.append(f"  token accuracy {right:.3f} ({padded:.3f} with padding)")
    lines += [
        f"  {name} words, {group['pairs']:,} pairs: chrF++ {group['chrf++']}, BLEU {group['bleu']}"
        for name, group in scores["by_length"].items()
    ]
    for sample in scores["samples"]:
        lines.append(f"  {sample['source']}")
        lines.append(f"    model:  {sample['translation']}")
        lines.append(f"    corpus: {sample['reference']}")
    return "\n".join([*lines, *_describe_left_out(scores), *_describe_unchecked([scores])])


def describe_comparison(results: list[Scores]) -> str:
    """Return the table that `jodi compare` prints."""
    first = results[0]
    width = max(len(result["model"]) for result in results) + 2
    heading = f"  {'':{width}}{'chrF++':{_CELL_WIDTH}}{'BLEU':{_CELL_WIDTH}}beam"
    lines = [describe_setting(first), heading]
    for result in results:
        cells = "".join(_cell(result, metric) for metric in _METRICS)
        lines.append(f"  {result['model']:{width}}{cells}{result['beam'] or ''}".rstrip())
    lines.append("95% intervals from 1,000 resamples. * differs from the first model, at p < 0.05.")
    lines += [f"  {first[f'{metric}_signature']}" for metric in _METRICS]
    return "\n".join([*lines, *_describe_left_out(first), *_describe_unchecked(results)])


def with_interval(result: Scores, metric: str) -> str:
    """Write a compared model's score with its 95% interval, as in "43.8 ± 1.2"."""
    return f"{result[metric]:.1f} ± {result[f'{metric}_ci']:.1f}"


def _cell(result: Scores, metric: str) -> str:
    cell = with_interval(result, metric)
    p_value = result[f"{metric}_p"]
    if p_value is not None:
        star = "*" if p_value < 0.05 else ""
        cell += f" (p {p_value:.3f}{star})"
    return cell.ljust(_CELL_WIDTH)


def _describe_unchecked(results: list[Scores]) -> list[str]:
    if all(result["trained_on_version"] for result in results):
        return []
    return ["Jodi cannot tell whether the system behind a file has trained on these pairs."]


def _describe_left_out(scores: Scores) -> list[str]:
    if not scores["left_out"]:
        return []
    return [
        f"Left out: {scores['left_out']:,} of {scores['left_out'] + scores['pairs']:,} "
        f"{scores['split']} pairs, such as {scores['first_left_out']}. "
        "A side of each was trained on."
    ]
