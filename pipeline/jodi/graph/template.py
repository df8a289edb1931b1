"""Where the files lie that `jodi init` copies into a workspace."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

SAMPLE = _PACKAGE / "sample"
PAPERS_GRAPH = _PACKAGE / "papers/graph.yaml"
PAPERS_PARAMS = _PACKAGE / "papers/params.yaml"

# A wheel carries copies of the checkout's own files (see pyproject.toml).
TEMPLATE = _PACKAGE / "template" if (_PACKAGE / "template").is_dir() else _PACKAGE.parents[1]
