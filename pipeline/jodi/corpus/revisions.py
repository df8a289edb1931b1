"""Find the corpora that a folder or a git revision holds, for `jodi diff`."""

import subprocess
from pathlib import Path

from ruamel.yaml import YAML

from jodi.config.layout import CORPORA, built_corpora, find_workspace
from jodi.corpus.splits import SPLITS
from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest

_STAGE = "corpus@"  # in dvc.lock, followed by the pair
_FILES = (MANIFEST, *(f"{name}.parquet" for name in (*SPLITS, "rejected")))


def find_corpora(place: str, pair: str | None, scratch: Path) -> dict[str, Path]:
    """Return corpus folders by pair: all that `place` has, or only that of `pair`.

    `place` is a corpus, a workspace, or a git revision whose corpora are copied into `scratch`.
    """
    folder = Path(place)
    if not folder.is_dir():
        return _from_revision(place, pair, scratch)
    if folder.resolve() == Path.cwd() and not CorpusManifest.is_in(folder):
        folder = find_workspace(folder) or folder
    paths = built_corpora(folder) or [folder]
    corpora = {CorpusManifest.read(path).pair: path for path in paths}
    return {name: path for name, path in corpora.items() if pair in (None, name)}


def _from_revision(revision: str, pair: str | None, scratch: Path) -> dict[str, Path]:
    workspace = find_workspace(Path.cwd()) or Path.cwd()

    def git(*arguments: str) -> str | None:
        done = subprocess.run(["git", *arguments], cwd=workspace, capture_output=True, text=True)
        return None if done.returncode else done.stdout.strip()

    commit = git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if commit is None:
        raise JodiError(f"{revision} is neither a folder nor a git revision of this workspace.")
    lock = YAML(typ="safe").load(git("show", f"{commit}:./dvc.lock") or "stages: {}")
    built = [name.removeprefix(_STAGE) for name in lock["stages"] if name.startswith(_STAGE)]
    if not built:
        raise JodiError(f"{revision} has no built corpus. Commit dvc.lock after each `dvc repro`.")
    wanted = [name for name in built if pair in (None, name)]

    from dvc.api import DVCFileSystem  # takes a second to import

    files = DVCFileSystem(str(workspace), rev=commit)
    for name in wanted:
        (scratch / name).mkdir(parents=True)
        try:
            for file in _FILES:
                files.get_file(f"/{CORPORA.as_posix()}/{name}/{file}", str(scratch / name / file))
        except Exception as error:  # DVC, its index and each kind of remote raise their own
            raise JodiError(
                f"DVC does not have the {name} corpus of {revision} ({error}). "
                "Fetch it with `dvc fetch --all-commits`, or choose another with --pair."
            ) from None
    return {name: scratch / name for name in wanted}
