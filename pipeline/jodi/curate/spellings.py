"""Write a reviewer's choice of spellings into a pair's spelling map."""

import io
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq

from jodi.curate.workspace_pair import WorkspacePair
from jodi.text.spelling import SPELLING_FILE, listed_variants, with_folders_spellings
from jodi_formats.artifacts import write_whole
from jodi_formats.errors import JodiError


def current_spellings(place: WorkspacePair) -> dict[str, str]:
    """Return the map that the next build will use: each variant with its standard spelling."""
    return with_folders_spellings(place.pair, [place.contributions]).other.spellings


def set_spellings(place: WorkspacePair, words: Sequence[str], standard: str | None) -> None:
    """Make `words` variants of `standard`, or with None take them out of the map.

    The file's other lines and its comments stay.
    """
    path = place.contributions / SPELLING_FILE
    yaml = YAML()
    with place.locked():
        current_spellings(place)  # refuses a file that is broken already
        earlier = path.read_text("utf-8-sig") if path.exists() else ""
        entries = yaml.load(earlier)
        comments = "" if entries else earlier.replace("{}", "")  # a parser drops those alone
        entries = entries or {}
        for key, listed in list(entries.items()):
            variants = list(map(str, listed_variants(listed)))
            wanted = [word for word in variants if word not in words]
            if key == standard:
                wanted += [word for word in words if word != standard]
            if not wanted:
                del entries[key]
            elif wanted != variants:
                entries[key] = _on_one_line(wanted)
        if standard and standard not in entries:
            entries[standard] = _on_one_line([word for word in words if word != standard])
        text = io.StringIO()
        if entries:
            yaml.dump(entries, text)
        content = f"{comments.strip()}\n{text.getvalue()}".lstrip().encode()
        _check(content, place)
        write_whole(path, content)


def _on_one_line(words: list[str]) -> CommentedSeq:
    listed = CommentedSeq(words)
    listed.fa.set_flow_style()
    return listed


def _check(content: bytes, place: WorkspacePair) -> None:
    """Refuse a map that would stop the next build."""
    with TemporaryDirectory() as folder:
        Path(folder, SPELLING_FILE).write_bytes(content)
        try:
            with_folders_spellings(place.pair, [Path(folder)])
        except JodiError as error:
            raise JodiError(
                str(error).replace(str(Path(folder, SPELLING_FILE)), SPELLING_FILE)
            ) from None
