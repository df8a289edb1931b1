"""Tatoeba's weekly exports: two files of sentences, and the links between them."""

import polars as pl

from jodi.reading.files import File
from jodi.reading.parts import Part
from jodi.sources.base import RemoteSource, iso3, only_file
from jodi.sources.download.client import Client
from jodi.sources.download.content import RemoteFile
from jodi.text.languages import SIDES, Pair

_EXPORTS = "https://downloads.tatoeba.org/exports/per_language"


class Tatoeba(RemoteSource):
    """Tatoeba's weekly exports of sentences and of the links between them."""

    def usual_terms(self) -> dict[str, str]:
        """Return Tatoeba's licence, and whom to credit."""
        return {"licence": "CC BY 2.0 FR", "credit": "Tatoeba's contributors (tatoeba.org)"}

    def remote_files(self, pair: Pair, client: Client) -> list[RemoteFile]:
        """Name both languages' sentences, and the links between them."""

        def export(code: str, name: str, optional: bool = False) -> RemoteFile:
            url = f"{_EXPORTS}/{code}/{name}.tsv.bz2"
            return RemoteFile(f"{name}.tsv.bz2", url, optional=optional)

        code = iso3(pair.other)
        # A pair without links has no links file. During the weekly rebuild nothing is there, and
        # asking for the sentences first tells the two apart.
        return [
            export(code, f"{code}_sentences"),
            export(code, f"{code}-eng_links", optional=True),
            export("eng", "eng_sentences"),
        ]

    def parts(self, files: list[File], pair: Pair) -> list[Part]:
        """Join each link with its two sentences.

        A row's line is that of its link, which gives both sentence ids for credit.
        """
        links = only_file(files, "_links.tsv")
        rows = _fields(links, ["other_id", "english_id"])
        for side, language in pair.sides.items():
            export = only_file(files, f"/{iso3(language)}_sentences.tsv")
            # The export is a database's dump: \N means no text, and a backslash is doubled.
            sentences = (
                _fields(export, [f"{side}_id", "language", side])
                .filter(pl.col(side) != r"\N")
                .select(f"{side}_id", pl.col(side).str.replace_all(r"\\", "\\", literal=True))
            )
            rows = rows.join(sentences, on=f"{side}_id", how="left")
        missing = pl.any_horizontal(pl.col(SIDES).is_null())
        rows = rows.with_columns(reason=pl.when(missing).then(pl.lit("missing_sentence")))
        return [Part(links.name, rows, self.use, in_order=False)]


def _fields(file: File, names: list[str]) -> pl.LazyFrame:
    """Cut each line at its tabs into columns with these names."""
    fields = pl.col("text").str.splitn("\t", len(names)).struct.rename_fields(names)
    return file.lines().lazy().select("line", fields.struct.unnest())
