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
