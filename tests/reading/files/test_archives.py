"""Packed files."""

import gzip
import io
import tarfile
from pathlib import Path

import pytest

from jodi import JodiError
from reading.examples import HINDI, packed
from support import lines, pairs_of, read


@pytest.mark.parametrize("name", ["x.tsv.gz", "x.zip", "x.tgz", "x.xlsx"])
def test_a_file_that_unpacks_too_far_is_refused(name):
    data, tar = b"Go\tJao\n" * 1_000_000, io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w:gz") as archive:
        Path("x.tsv").write_bytes(data)
        archive.add("x.tsv")
    content = {"x.tsv.gz": gzip.compress(data), "x.tgz": tar.getvalue()}
    with pytest.raises(JodiError, match=f"{name} is too large.*limit of 1 MB"):
        read({name: content.get(name) or packed({"x.tsv": data})})


def test_plain_text_with_the_name_of_a_compressed_file():
    assert pairs_of({"x.tsv.gz": lines(HINDI)}) == HINDI
