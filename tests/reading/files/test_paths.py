"""Folders, links and names."""

import os
import shutil
from pathlib import Path

import pytest

from jodi import JodiError
from reading.examples import HINDI, built
from support import SAMPLE, lines, read


def test_linked_folders_are_read_once_and_a_broken_link_is_named():
    shutil.copytree(SAMPLE / "en-hi", "elsewhere")
    Path("in").mkdir()
    for name, target in {"a": "../elsewhere", "b": "../elsewhere", "loop": "."}.items():
        Path("in", name).symlink_to(target)
    assert list(built("in").manifest.origins) == ["a/jodi-sample-everyday.tsv"]
    Path("in/lost").symlink_to("nowhere")
    with pytest.raises(JodiError, match="lost cannot be opened"):
        built("in")


@pytest.mark.skipif(os.getuid() == 0, reason="root can read everything")
@pytest.mark.parametrize("locked", ["in/sub", "in/sub/x.tsv"])
def test_what_cannot_be_read_is_named(locked):
    Path("in/sub").mkdir(parents=True)
    Path("in/sub/x.tsv").write_text(lines(HINDI))
    Path(locked).chmod(0)
    with pytest.raises(JodiError, match=f"{Path(locked).name} cannot be opened"):
        built("in")
    Path(locked).chmod(0o700)


def test_a_name_that_is_not_utf_8():
    name = os.fsdecode(b"caf\xe9.tsv")
    with pytest.raises(JodiError, match=r"caf\\xe9.tsv is not UTF-8. Rename"):
        read({name: lines(HINDI)})
