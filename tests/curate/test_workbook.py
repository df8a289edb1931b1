from pathlib import Path

import fastexcel
import pytest

from curating import build, contribute, decide, jodi
from jodi import JodiError
from support import numbered, workbook

pytestmark = pytest.mark.usefixtures("workspace")

DECISIONS = Path("corpora/contributions/en-hi/decisions.jsonl")
ODD = ("=SUM(A1) adds.", "=SUM(A1) एक सूत्र है।")


@pytest.fixture
def sheet():
    """The exported training split, as its header and its rows."""
    contribute("a.tsv", [*numbered(40), ODD])
    assert ODD in build().pairs("train")
    jodi("export", "corpora/en-hi", "--format=xlsx", "--out=out")
    cells = fastexcel.read_excel("out/train.xlsx").load_sheet(0, header_row=None, dtypes="string")
    header, *rows = cells.to_polars().fill_null("").rows()
    rows = [dict(zip(header, row, strict=True)) for row in rows]
    assert ODD in [(row["English"], row["Hindi"]) for row in rows]
    return [row for row in rows if row["English"] != ODD[0]]


def take_back(rows, *options):
    table = [["Reviewed in May"], [], list(rows[0]), *(list(row.values()) for row in rows)]
    Path("back.xlsx").write_bytes(workbook(Sheet1=table, Notes=[["Nothing to add"]]))
    return jodi("review", "--from=back.xlsx", "--pair=en-hi", *options)


def test_an_untouched_export_holds_no_decision(sheet):
    assert "Recorded 0" in jodi("review", "--from=out/train.xlsx")
    assert not DECISIONS.exists()


def test_a_sorted_filtered_and_resaved_workbook_comes_back(sheet):
    before = set(build().pairs())
    dropped, edited, kept, spaced = sheet[:4]
    old = {(row["English"], row["Hindi"]) for row in (dropped, edited)}
    dropped["Decision"], kept["Decision"], edited["Hindi"] = " DROP", "Keep", "लिखो a@example.org"
    spaced["Hindi"] = spaced["Hindi"].replace(" ", "\xa0 ") + "\n"
    typed = {**dict.fromkeys(kept, ""), "English": "A new one.", "Hindi": "एक नया।"}
    rows = [dict(reversed(row.items())) for row in [typed, *sheet[9::-1]]]

    said = take_back(rows, "--reviewer=Second")
    assert "Recorded 3 decisions by Second" in said and "`jodi add`" in said
    assert set(build().pairs()) == before - old | {(edited["English"], "लिखो [email]")}
    # Once more, after someone has overruled one of them.
    decide(dropped["English"], "keep")
    assert "3 more were recorded already" in take_back(rows, "--reviewer=Second")


def test_a_row_that_was_edited_since_keeps_its_edit(sheet):
    decide(sheet[0]["English"], "edit", edit := (sheet[0]["English"], "बदला हुआ।"))
    build()
    sheet[0]["Decision"] = "keep"
    take_back(sheet)
    assert edit in build().pairs()


def test_mistakes_are_named_and_nothing_is_recorded(sheet):
    sheet[0]["Decision"], sheet[1]["Decision"] = "drop", "maybe"
    with pytest.raises(JodiError, match="row 5: Decision says 'maybe'"):
        take_back(sheet)
    sheet[1] |= {"Decision": "", "Hindi": ""}
    with pytest.raises(JodiError, match="row 5: One side has no words"):
        take_back(sheet)
    one_column_sorted = [
        {**row, "Hindi": other["Hindi"]} for row, other in zip(sheet, sheet[::-1], strict=True)
    ]
    with pytest.raises(JodiError, match="sorted without the others"):
        take_back(one_column_sorted)
    with pytest.raises(JodiError, match="no sheet with the columns"):
        take_back([{"English": "Hello", "Hindi": "नमस्ते", "Decision": "drop"}])
    assert not DECISIONS.exists()
