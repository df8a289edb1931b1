"""Tatoeba's weekly exports: two files of sentences, and the links between them."""

import polars as pl

from jodi.reading.files import File
from jodi.reading.parts import Part
from jodi.sources.base import RemoteSource, iso3, only
from jodi.sources.download.cache import RemoteFile
from jodi.sources.download.client import Client
from jodi.text.languages import SIDES, Pair

_EXPORTS = "https://downloads.tatoeba.org/exports/per_language"


class Tatoeba(RemoteSource):
    """Tatoeba's weekly exports of sentences and of the links between them."""

    def usual_terms(self) -> dict[str, str]:
        return {"licence": "CC BY 2.0 FR", "credit": "Tatoeba's contributors (tatoeba.org)"}

    def remote_files(self, pair: Pair, client: Client) -> list[RemoteFile]:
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
        """A row's line is that of its link, which gives both sentence ids for credit."""
        links = only(files, "_links.tsv")
        rows = _fields(links, ["other_id", "english_id"])
        for side, language in pair.sides.items():
            export = only(files, f"/{iso3(language)}_sentences.tsv")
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
    fields = pl.col("text").str.splitn("\t", len(names)).struct.rename_fields(names)
    return file.lines().lazy().select("line", fields.struct.unnest())
