"""Encodings."""

from pathlib import Path

import pytest

from jodi.corpus.check import check_files
from reading.examples import HINDI
from support import lines, pairs_of, sample_pairs


def test_short_utf_8_is_not_taken_for_windows_1252():
    pairs = [("Hi 😀😀 ✅", "Nga ieid ïa phi. ₹5"), ("混部辟秽混部辟秽混部辟秽", "Ka dei ka kot.")]
    assert pairs_of({"x.tsv": lines(pairs)}, "en-kha") == pairs


KHASI = [
    ("Look at the cloud.", "Peit ïohi ïa u lyoh."),
    ("He is strong.", "U khlaiñ bha."),
    ("Count the books.", "Ñiew ki kot."),
    ("Come with me.", "Ïaid bad nga."),
    ("I count the days.", "Nga ñiew ki sngi."),
]


@pytest.mark.parametrize("encoding", ["cp437", "cp850", "mac_roman"])
def test_khasi_in_an_old_code_page_is_garbled(encoding):
    plain = [pair for pair in sample_pairs("en-kha") if "".join(pair).isascii()]
    Path("x.tsv").write_bytes(lines(KHASI + plain).encode(encoding, "replace"))
    problems = check_files([Path("x.tsv")], "en-kha")["files"][0]["problems"]
    garbled = [problem for problem in problems if problem["reason"] == "garbled"]
    assert [problem["line"] for problem in garbled] == [1, 2, 3, 4, 5]
    assert "UTF-8" in garbled[0]["remedy"]


@pytest.mark.parametrize("stray", [b"\xff", b"\x92", b"\xe0\xa4"])
@pytest.mark.parametrize("pair", ["en-hi", "en-kha"])
def test_a_stray_byte_spoils_only_its_line(pair, stray, caplog):
    pairs = HINDI if pair == "en-hi" else KHASI
    content = lines(pairs).encode().splitlines(keepends=True)
    content[1] = content[1].replace(b"\t", stray + b"\t")
    found = pairs_of({"x.tsv": b"".join(content)}, pair)
    assert found == [pairs[0], (pairs[1][0] + "\ufffd", pairs[1][1]), *pairs[2:]]
    assert caplog.text.count("x.tsv, line 2: not UTF-8") == 1
