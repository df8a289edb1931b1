"""A file as rows of cells, whatever its format."""

import io
from dataclasses import dataclass

import polars as pl

from jodi.reading.delimited import split_cells
from jodi.reading.files import File
from jodi_trainer.errors import JodiError

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".json", ".jsonl")


@dataclass(frozen=True)
class Table:
    name: str
    rows: pl.DataFrame  # `line`, and `cells`: a list of strings
    headings: list[str] | None = None  # where the format stores them apart from the rows


def read_tables(file: File) -> list[Table]:
    try:
        if file.suffix == ".xlsx":
            return _sheets(file)
        if file.suffix == ".parquet":
            return [_named_columns(file.name, pl.read_parquet(file.read()))]
        if file.suffix in (".json", ".jsonl"):
            text = file.text().lstrip()
            read = pl.read_json if text.startswith("[") else pl.read_ndjson
            return [_named_columns(file.name, read(io.StringIO(text), infer_schema_length=None))]
    except pl.exceptions.PolarsError as error:
        raise _unreadable(file, error) from None
    return [Table(file.name, split_cells(file))]


def _unreadable(file: File, error: Exception) -> JodiError:
    cause = str(error).partition("\n")[0]
    return JodiError(f"{file.name} is not a readable {file.suffix} file ({cause}). Save it again.")


def _sheets(file: File) -> list[Table]:
    import fastexcel

    try:
        book = fastexcel.read_excel(file.read())
        sheets = {
            name: book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for name in book.sheet_names
        }
    except fastexcel.FastExcelError as error:
        raise _unreadable(file, error) from None
    return [
        Table(f"{file.name}/{name}" if len(sheets) > 1 else file.name, _as_cells(sheet))
        for name, sheet in sheets.items()
        if sheet.width
    ]


def _named_columns(name: str, frame: pl.DataFrame) -> Table:
    while structs := [column for column, kind in frame.schema.items() if kind == pl.Struct]:
        frame = frame.unnest(structs, separator=".")
    frame = frame.select(column for column, kind in frame.schema.items() if not kind.is_nested())
    return Table(name, _as_cells(frame), frame.columns)


def _as_cells(frame: pl.DataFrame) -> pl.DataFrame:
    cells = pl.concat_list(pl.all().cast(pl.String).fill_null(""))
    return frame.select(cells=cells).with_row_index("line", offset=1)
