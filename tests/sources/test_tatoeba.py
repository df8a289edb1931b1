"""Tatoeba's exports, on a mirror over loopback."""

import bz2

import pytest

from jodi import JodiError

TATOEBA = "downloads.tatoeba.org/exports/per_language"
GO = ("Go.", "जाओ।", "split", None)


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
