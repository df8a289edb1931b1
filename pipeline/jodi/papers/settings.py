"""papers/params.yaml."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from jodi.config.settings import Settings, read_yaml
from jodi_formats.errors import JodiError
from jodi_formats.text import Text

PAPERS = Path("papers")
PARAMS = PAPERS / "params.yaml"


class Experiment(Settings):
    paper: str
    published: str = ""
    pair: str
    direction: str
    sources: tuple[str, ...] = Field((), description="Names in params.yaml; by default, all")
    pairs: int = Field(ge=1)
    max_words: int = Field(30, ge=1)
    split: Literal["80/20", "90/10"]
    random_split: bool = False
    text: Text = "simple"


def experiments() -> dict[str, Experiment]:
    entries = read_yaml(PARAMS)["experiments"].items()
    return {name: Experiment.parse(values, f"{PARAMS}, {name}") for name, values in entries}


def runs() -> dict[str, dict[str, Any]]:
    found, known = read_yaml(PARAMS)["runs"], experiments()
    for name, run in found.items():
        if run.get("experiment") not in known:
            raise JodiError(
                f"{PARAMS}: the run {name} needs an `experiment` from {', '.join(known)}."
            )
    if idle := known.keys() - {run["experiment"] for run in found.values()}:
        raise JodiError(f"{PARAMS}: the experiment {min(idle)} has no run. Add one, or remove it.")
    return found


def corpus_of(experiment: str) -> Path:
    return PAPERS / "corpora" / experiment


def scores_of(experiment: str) -> Path:
    return PAPERS / "scores" / f"{experiment}.json"
