"""Read papers/params.yaml, and say where the papers' outputs lie."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from jodi.config.settings import Settings, read_yaml
from jodi_formats.errors import JodiError
from jodi_formats.simple_text import TextSetting

PAPERS = Path("papers")
PARAMS = PAPERS / "params.yaml"

# One model's scores as `jodi evaluate --json` gives them, with what `score_experiment` adds.
Result = dict[str, Any]


class Experiment(Settings):
    """An entry under `experiments`: the rows that one paper's models train and are scored on."""

    paper: str = Field(description="The paper's authors, as the results name them.")
    published: str = Field("", description="The paper's own scores, which the results quote.")
    pair: str = Field(description="The corpus to draw rows from.")
    direction: str = Field(description="The direction to translate in, such as `hi-en`.")
    sources: tuple[str, ...] = Field(
        (),
        description="The sources to draw from, by their names in the workspace's `params.yaml`. "
        "An empty list means all of them.",
    )
    pairs: int = Field(ge=1, description="The largest number of distinct pairs to draw.")
    max_words: int = Field(
        30, ge=1, description="A pair with more words than this on either side is not drawn."
    )
    split: Literal["80/20", "90/10"] = Field(
        description="The shares of training and held-out rows. The drawn rows are split afresh."
    )
    random_split: bool = Field(
        False,
        description="Splits the rows as the papers did: at random, with repeated sentences left "
        "in.",
    )
    text: TextSetting = Field(
        "simple", description="The form of the text on which the models are scored."
    )


def experiments() -> dict[str, Experiment]:
    """Return the experiments by name."""
    entries = read_yaml(PARAMS)["experiments"].items()
    return {name: Experiment.parse(values, f"{PARAMS}, {name}") for name, values in entries}


def runs() -> dict[str, dict[str, Any]]:
    """Return each run's entry by name: its `experiment`, and a recipe's name and settings."""
    entries = read_yaml(PARAMS)["runs"]
    known = experiments()
    for name, run in entries.items():
        if run.get("experiment") not in known:
            raise JodiError(
                f"{PARAMS}: the run {name} needs an `experiment` from {', '.join(known)}."
            )
    if idle := known.keys() - {run["experiment"] for run in entries.values()}:
        raise JodiError(f"{PARAMS}: the experiment {min(idle)} has no run. Add one, or remove it.")
    return entries


def corpus_of(experiment: str) -> Path:
    """Return the folder of an experiment's corpus."""
    return PAPERS / "corpora" / experiment


def scores_of(experiment: str) -> Path:
    """Return the file of an experiment's scores."""
    return PAPERS / "scores" / f"{experiment}.json"
