"""`jodi export`: a corpus or a model, by what the folder holds."""

from pathlib import Path

from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.model import ModelManifest


def export_artifact(source: Path, out: Path, form: str | None, direction: str | None) -> str:
    """Export the model or the corpus in `source`, and return what to tell the user.

    Each exporter is imported only when it is needed, since that of models needs torch.
    """
    form = form and form.lower()
    if ModelManifest.is_in(source):
        if form not in (None, "ctranslate2"):
            raise JodiError(f"{source} is a model, whose one format is ctranslate2.")
        from jodi.models.convert import export_model

        return f"Saved {export_model(source, out, direction).direction} in {out}, as int8"
    if not CorpusManifest.is_in(source):
        raise JodiError(f"{source} is neither a Jodi corpus nor a model. Check the path.")
    if direction:
        raise JodiError("--direction is for a model. A corpus serves both ways.")
    from jodi.export.corpus import export_corpus

    exported = export_corpus(source, out, form or "text")
    return f"Saved {', '.join(exported.files)} in {out}"
