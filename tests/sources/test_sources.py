import bz2
import io
import json
import zipfile
from pathlib import Path

import polars as pl
import pytest

from jodi import JodiError

OPUS = "object.pouta.csc.fi/OPUS-Books/v2/moses/en-hi.txt.zip"
API = "opus.nlpl.eu/opusapi"
BOOKS = {"type": "opus", "corpus": "Books", "version": "v2"}
TATOEBA = "downloads.tatoeba.org/exports/per_language"
MANYTHINGS = "www.manythings.org/anki/hin-eng.zip"
GO = ("Go.", "जाओ।", "split", None)


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def parquet(english, hindi):
    content = io.BytesIO()
    pl.DataFrame({"translation": [{"en": english, "hi": hindi}]}).write_parquet(content)
    return content.getvalue()


MOSES = zipped({"README": "Hi", "B.en-hi.hi": "जाओ।\n", "B.en-hi.en": "Go.\n", "B.en-hi.ids": "1"})


def api_row(**changes):
    row = {"corpus": "Books", "source": "en", "target": "hi", "preprocessing": "moses"}
    return {**row, "latest": "True", "version": "v2", "size": "", **changes}


def test_a_pinned_opus_version_needs_no_api_and_names_the_sides(mirror, fetch):
    mirror.files[OPUS], mirror.faults[API] = MOSES, [503] * 9
    assert fetch(**BOOKS) == [GO]
    assert [path for path, _ in mirror.requests] == [OPUS]


def test_opus_sorts_the_language_codes(mirror, fetch):
    Path("params.yaml").write_text("languages: {bn: {name: Bengali, script: Bengali}}")
    mirror.files[OPUS.replace("en-hi", "bn-en")] = zipped({"B.bn": "যাও\n", "B.en": "Go\n"})
    assert fetch(**BOOKS, pair="en-bn") == [("Go", "যাও", "split", None)]


def test_a_versioned_file_resumes_without_a_validator(mirror, fetch):
    mirror.files[OPUS], mirror.faults[OPUS], mirror.etags = MOSES, ["cut"], False
    assert fetch(**BOOKS) == [GO]
    assert mirror.requests[1][1]["Range"] == f"bytes={len(MOSES) // 2}-"


def test_opus_latest_picks_the_right_row(mirror, fetch):
    others = [{"latest": "False"}, {"target": ""}, {"target": "hif"}, {"preprocessing": "xml"}]
    rows = [*(api_row(version="v9", **other) for other in others), api_row()]
    mirror.files = {OPUS: MOSES, API: json.dumps({"corpora": rows}).encode()}
    assert fetch(**{**BOOKS, "version": "latest"}) == [GO]
    assert "preprocessing=moses" in mirror.requests[0][0]


@pytest.mark.parametrize(
    ("answer", "faults", "message"),
    [
        (b"", [503] * 9, "after 3 attempts"),
        (b'{"corpora": []}', [], "lists none"),
        (b"<html>Help</html>", [], "did not answer with JSON"),
    ],
)
def test_opus_latest_fails_clearly(mirror, fetch, answer, faults, message):
    mirror.files, mirror.faults = {OPUS: MOSES, API: answer}, {API: faults}
    with pytest.raises(JodiError, match=f"{message}.*Pin a `version`"):
        fetch(**{**BOOKS, "version": "latest"})
    assert len(mirror.requests) <= 3


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"\n<html><body>Not found</body></html>", "a web page"),
        (MOSES[:-30], "not a whole .zip"),
        (MOSES.replace(b"Go.", b"No."), "not a whole .zip"),
        (zipped({"a.en": "", "a.hi": "", "b.hi": ""}), "ending in .hi, but has 2"),
        (zipped({"a.en": ""}), "ending in .hi, but has 0"),
    ],
    ids=["page", "cut", "corrupt", "two", "none"],
)
def test_a_bad_zip_is_refused_and_not_cached(mirror, fetch, body, message):
    mirror.files[OPUS] = body
    with pytest.raises(JodiError, match=message):
        fetch(**BOOKS)
    assert not [*Path("cache").iterdir(), *Path("raw").iterdir()]
    mirror.files[OPUS] = MOSES
    assert fetch(**BOOKS) == [GO]


def test_iitb_brings_its_own_validation_and_test_sets(mirror, fetch):
    base = "huggingface.co/datasets/cfilt/iitb-english-hindi/resolve"
    for split in ("train", "validation", "test"):
        path = (
            f"{base}/321516f50bdcc1214fa75164c545478976ed84bd/data/{split}-00000-of-00001.parquet"
        )
        mirror.files[path] = parquet(split, "भाग")
    uses = {english: use for english, _, use, _ in fetch(type="iitb")}
    assert uses == {"train": "split", "validation": "validation", "test": "test"}


def test_hub_files_by_pattern(mirror, fetch, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "secret")
    names = ["hi/a/0.parquet", "hi/b/0.parquet", "te/0.parquet"]
    listing = json.dumps({"siblings": [{"rfilename": name} for name in names]})
    mirror.files["huggingface.co/api/datasets/o/d/revision/main"] = listing.encode()
    for name in names:
        mirror.files[f"huggingface.co/datasets/o/d/resolve/main/{name}"] = parquet(name, "भाग")
    assert [row[0] for row in fetch(type="hub", dataset="o/d", files=["hi/*"])] == names[:2]
    assert not any(headers["Authorization"] for _, headers in mirror.requests)


def test_members_pick_a_benchmark_out_of_an_archive(mirror, fetch):
    files = {"set/dev.en": "No.", "set/dev.hi": "नहीं", "set/test.en": "Go.", "set/test.hi": "जाओ।"}
    mirror.files["example.org/set.zip"] = zipped(files)
    rows = fetch(type="url", url="https://example.org/set.zip", members=["test.*"], use="test")
    assert rows == [("Go.", "जाओ।", "test", None)]


def test_an_address_without_a_suffix(mirror, fetch):
    mirror.files["example.org/sheet/export"] = "Go.,जाओ।\n".encode()
    assert fetch(type="url", url="https://example.org/sheet/export?as=csv", format="csv") == [GO]


@pytest.mark.parametrize("text", ["Go.\tजाओ।\tCC-BY 2.0 (France)\n", "Go.\tजाओ।\r\n"])
def test_manythings_with_and_without_credits(mirror, fetch, text):
    mirror.files[MANYTHINGS] = zipped({"_about.txt": "About", "hin.txt": text})
    assert fetch(type="manythings") == [GO]


def test_manythings_may_lack_a_language(mirror, fetch, caplog):
    assert fetch(type="manythings", pair="en-kha") == []
    assert "Going on without" in caplog.text


@pytest.fixture
def tatoeba(mirror):
    exports = {
        "eng/eng_sentences": '1\teng\tGo.\n2\teng\t"A \\\\ b\n',
        "hin/hin_sentences": "11\thin\tजाओ।\n12\thin\tक ख\n",
        "hin/hin-eng_links": "11\t1\n12\t2\n12\t99\n",
        "tel/tel_sentences": "21\ttel\tవెళ్ళు\n",
        "tel/tel-eng_links": "21\t1\n",
    }
    mirror.files = {f"{TATOEBA}/{k}.tsv.bz2": bz2.compress(v.encode()) for k, v in exports.items()}
    return mirror


def test_tatoeba_is_joined_and_a_dangling_link_is_counted(tatoeba, fetch):
    assert fetch(type="tatoeba") == [
        GO,
        ('"A \\ b', "क ख", "split", None),
        (None, "क ख", "split", "missing_sentence"),
    ]


def test_pairs_share_one_download_of_the_english_export(tatoeba, fetch):
    for refresh in (0, 1):
        assert fetch(type="tatoeba", refresh=refresh)
        assert fetch(type="tatoeba", refresh=refresh, pair="en-te")
    assert sum("eng_sentences" in path for path, _ in tatoeba.requests) == 2


def test_a_pair_without_links_is_not_mistaken_for_tatoeba_being_down(tatoeba, fetch):
    del tatoeba.files[f"{TATOEBA}/hin/hin-eng_links.tsv.bz2"]
    assert fetch(type="tatoeba") == []
    tatoeba.files.clear()
    with pytest.raises(JodiError, match="404"):
        fetch(type="tatoeba", pair="en-te")


def test_a_refresh_during_tatoebas_rebuild_keeps_the_earlier_copy(tatoeba, fetch):
    earlier = fetch(type="tatoeba")
    tatoeba.files.clear()
    with pytest.raises(JodiError, match="404"):
        fetch(type="tatoeba", refresh=1)
    assert fetch(type="tatoeba") == earlier


def test_a_cut_off_bz2_is_refused(tatoeba, fetch):
    tatoeba.files = {path: body[:-10] for path, body in tatoeba.files.items()}
    with pytest.raises(JodiError, match=r"not a whole \.bz2"):
        fetch(type="tatoeba")


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"type": "local"}, "local_sources"),
        ({**BOOKS, "verison": "v1"}, "no setting verison"),
        ({"type": "url", "url": "file:///etc/hosts"}, "url.0"),
        ({"type": "tatoeba", "pair": "en-hinglish"}, "Hinglish has none"),
    ],
)
def test_a_badly_declared_source(fetch, values, message):
    with pytest.raises(JodiError, match=message):
        fetch(**values)
