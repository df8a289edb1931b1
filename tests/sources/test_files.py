"""Files at any address."""

from support import zipped

GO = ("Go.", "जाओ।", "split", None)


def test_members_pick_a_benchmark_out_of_an_archive(mirror, fetch):
    files = {"set/dev.en": "No.", "set/dev.hi": "नहीं", "set/test.en": "Go.", "set/test.hi": "जाओ।"}
    mirror.files["example.org/set.zip"] = zipped(files)
    rows = fetch(type="url", url="https://example.org/set.zip", members=["test.*"], use="test")
    assert rows == [("Go.", "जाओ।", "test", None)]


def test_an_address_without_a_suffix(mirror, fetch):
    mirror.files["example.org/sheet/export"] = "Go.,जाओ।\n".encode()
    assert fetch(type="url", url="https://example.org/sheet/export?as=csv", format="csv") == [GO]
