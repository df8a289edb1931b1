"""The options that every source of sentences has, contributors' files included."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from jodi.config.settings import Settings
from jodi.reading.parts import Part, Scorer
from jodi_formats.manifests.corpus import Terms


class SourceOptions(Settings):
    """The settings that every source of sentences has, contributors' files included."""

    licence: str | None = Field(
        None,
        description="The licence, for the dataset card. Jodi knows those of the usual sources.",
    )
    credit: str | None = Field(None, description="Who made the data, for the dataset card.")
    citation: str | None = Field(None, description="The paper to cite, for the dataset card.")
    score: bool | Literal["labse"] = Field(
        False,
        description="Rejects pairs that are unlikely to be translations. `true` uses a score "
        "learnt from the corpus, and `labse` uses the LaBSE model.",
    )
    mask_personal: bool = Field(
        True, description="Masks phone numbers, e-mail addresses and handles."
    )

    def apply(self, parts: list[Part], source: str | None = None) -> list[Part]:
        """Mark parts with the name of their source, and with whether to mask and to score them."""
        scorer: Scorer | None = None
        if self.score:
            scorer = "labse" if self.score == "labse" else "learned"
        return [
            replace(part, source=source, mask_personal=self.mask_personal, scorer=scorer)
            for part in parts
        ]

    def usual_terms(self) -> dict[str, str]:
        """Return the `licence`, `credit` and `citation` that hold unless the user gives others."""
        return {}

    def terms(self, name: str) -> Terms:
        """Return the terms of the source called `name`, for a manifest."""
        given = self.model_dump(include={"licence", "credit", "citation"}, exclude_none=True)
        usual = self.usual_terms()
        if "citation" in usual and self.citation:  # the service is cited as well as the corpus
            given["citation"] += "\n" + usual["citation"]
        return Terms(name=name, **(usual | given))
