"""Where things lie in a workspace. dvc.yaml names the same paths."""

from pathlib import Path

PLAN = Path(".jodi/plan")
DOWNLOAD_CACHE = Path(".jodi/downloads")
CORPORA = Path("corpora")
RAW = CORPORA / "raw"
CONTRIBUTIONS = CORPORA / "contributions"
TOKENIZERS = Path("tokenizers")
MODELS = Path("models")
SCORES = Path("scores")


def is_workspace(folder: Path) -> bool:
    graph = folder / "dvc.yaml"
    return graph.is_file() and b"jodi stage" in graph.read_bytes()


def find_workspace(folder: Path) -> Path | None:
    return next(filter(is_workspace, (folder, *folder.parents)), None)
