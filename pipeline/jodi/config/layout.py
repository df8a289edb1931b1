"""Where things lie in a workspace. dvc.yaml names the same paths."""

from pathlib import Path

from jodi_formats.artifacts import MANIFEST
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest

GRAPH = Path("dvc.yaml")
BEHAVIOUR = Path("behaviour.yaml")
PLAN = Path(".jodi/plan")
DOWNLOAD_CACHE = Path(".jodi/downloads")
CORPORA = Path("corpora")
RAW = CORPORA / "raw"
CONTRIBUTIONS = CORPORA / "contributions"
LOCAL = CORPORA / "local"  # files that must not be shared, so git ignores it
TO_REVIEW = CONTRIBUTIONS / "to-review"  # no pair's folder, so no build reads it
WITHDRAWN = CONTRIBUTIONS / "withdrawn.txt"
RELEASES = CORPORA / "releases"
LOCKS = Path(".jodi/locks")
TOKENIZERS = Path("tokenizers")
MODELS = Path("models")
SCORES = Path("scores")
REVIEW_PORT = 5001  # where a report's links expect `jodi review`


def built_corpora(workspace: Path) -> list[Path]:
    """List the folder of each pair's corpus, without those derived from them."""
    folders = (path.parent for path in sorted((workspace / CORPORA).glob(f"en-*/{MANIFEST}")))
    return [folder for folder in folders if not CorpusManifest.read(folder).is_derived]


def is_workspace(folder: Path) -> bool:
    """Tell whether a folder holds Jodi's main graph. The papers' graph has no `plan` stage."""
    graph = folder / GRAPH
    return graph.is_file() and b"jodi stage plan" in graph.read_bytes()


def find_workspace(folder: Path) -> Path | None:
    """Return the workspace that is this folder or that holds it, if there is one."""
    folder = folder.resolve()
    return next(filter(is_workspace, (folder, *folder.parents)), None)


def enclosing_workspace(command: str) -> Path:
    """Return the workspace around the current folder, for a command that needs one."""
    workspace = find_workspace(Path.cwd())
    if not workspace:
        raise JodiError(f"`jodi {command}` needs a workspace. Go to one, or run `jodi init DIR`.")
    return workspace
