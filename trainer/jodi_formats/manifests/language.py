"""The part of a language's row that corpora and models carry, so that they need no params.yaml."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class LanguageRow:
    """What shapes a model. `jodi.text.languages.Language` says what each field means."""

    code: str
    name: str
    script: str
    letters: str = ""
    typing_habits: list[list[str]] = field(default_factory=list)
    spellings: dict[str, str] = field(default_factory=dict)
    iso3: str | None = None
    indic_nlp: str | None = None


Languages = dict[str, LanguageRow]  # by code, with English first
