"""What any source of sentences can be told, contributors' files included."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from jodi.config.settings import Settings
from jodi.reading.parts import Part, Scorer


class Handling(Settings):
    licence: str | None = None
    credit: str | None = Field(None, description="Who made it")
    citation: str | None = None
    score: bool | Literal["labse"] = Field(False, description="Reject unlikely translations")
    mask_personal: bool = Field(True, description="Phone numbers, e-mail addresses and handles")

    def apply(self, parts: list[Part], source: str | None = None) -> list[Part]:
        scorer: Scorer | None = "learned" if self.score is True else self.score or None
        return [
            replace(part, source=source, mask_personal=self.mask_personal, scorer=scorer)
            for part in parts
        ]

    def usual_terms(self) -> dict[str, str]:
        return {}

    @property
    def terms(self) -> dict[str, str]:
        """The licence, and the credit and citation where they are known."""
        given = self.model_dump(include={"licence", "credit", "citation"}, exclude_none=True)
        usual = self.usual_terms()
        if "citation" in usual and self.citation:  # the service is cited as well as the corpus
            given["citation"] += "\n" + usual["citation"]
        return {"licence": "unknown", **usual, **given}
