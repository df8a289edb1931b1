"""The manifest of a corpus that `jodi export` has written in another format."""

from dataclasses import dataclass

from jodi_formats.manifests.base import Manifest


@dataclass(frozen=True, kw_only=True)
class CorpusExportManifest(Manifest):
    """Which corpus was exported, and which files were written."""

    kind = "export"
    newest_format = 1

    pair: str
    corpus_version: str
    format: str  # such as "tsv"
    files: dict[str, str]  # each file's SHA-256 by name, which shows later whether it was edited
