"""Columns that give each row's languages."""

import json

import pytest

from reading.examples import HINDI, reasons, sound
from support import lines, workbook

CODED = [
    ("Come here.", "EN", "यहाँ आओ।", "HI"),
    ("Come here.", "EN", "इकडे ये.", "MR"),
    ("जाओ।", "HI", "Go.", "EN"),
    ("Go.", "EN", "వెళ్ళు.", "TE"),
]

FIELDS = ("src", "src_lang", "tgt", "tgt_lang")

LONG_CODES = {"EN": "eng_Latn", "HI": "hin_Deva", "MR": "mar_Deva", "TE": "tel_Telu"}

NAMES = {"EN": "English", "HI": "Hindi", "MR": "Marathi", "TE": "Telugu"}


@pytest.mark.parametrize(
    "files",
    [
        {"x.csv": lines([FIELDS], "id,{},{},{},{}\n") + lines(CODED, "1,{},{},{},{}\n")},
        {"x.tsv": lines(CODED, "{}\t{}\t{}\t{}\n")},
        {
            "x.tsv": lines(
                [[LONG_CODES.get(c, c) for c in r] for r in CODED], "{1}\t{3}\t{0}\t{2}\n"
            )
        },
        {"x.xlsx": workbook(Sheet1=[FIELDS, *([NAMES.get(c, c) for c in row] for row in CODED)])},
        {"x.json": json.dumps([dict(zip(FIELDS, row, strict=True)) for row in CODED])},
    ],
    ids=lambda files: "+".join(files),
)
def test_language_codes_pick_the_rows(files):
    assert sound(files, "en-hi") == [HINDI[0], HINDI[2]]
    assert list(reasons(files, "en-hi").values()) == ["other_pair"] * 2
    assert sound(files, "en-te") == [("Go.", "వెళ్ళు.")]


@pytest.mark.parametrize(("heading", "prefix"), [("Translation", "en-"), ("Hindi", "")])
def test_one_column_of_codes(heading, prefix):
    text = f"English,{heading},Language\nGo.,जाओ।,{prefix}hi\nGo.,जा.,{prefix}mr\n"
    assert reasons({"x.csv": text}, "en-hi") == {3: "other_pair"}
