"""manythings.org, on a mirror over loopback."""

import pytest

from support import zipped

MANYTHINGS = "www.manythings.org/anki/hin-eng.zip"
GO = ("Go.", "जाओ।", "split", None)


@pytest.mark.parametrize("text", ["Go.\tजाओ।\tCC-BY 2.0 (France)\n", "Go.\tजाओ।\r\n"])
def test_manythings_with_and_without_credits(mirror, fetch, text):
    mirror.files[MANYTHINGS] = zipped({"_about.txt": "About", "hin.txt": text})
    assert fetch(type="manythings") == [GO]


def test_manythings_may_lack_a_language(mirror, fetch, caplog):
    assert fetch(type="manythings", pair="en-kha") == []
    assert "Going on without" in caplog.text
