"""Reach transformers, and through it a pretrained model on the hub or in a folder."""

import os
from typing import Any

from jodi_trainer.errors import JodiError, needing_extra


def import_transformers() -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    # Or a model without safetensors would have the hub asked to convert it.
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
    with needing_extra("A pretrained base", "base"):
        import transformers
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def fetch(loader: str, name: str, **options: Any) -> Any:
    """Never runs code that comes with the model."""
    offline = bool(os.environ.get("JODI_MIRROR"))
    try:
        return getattr(import_transformers(), loader).from_pretrained(
            name, local_files_only=offline, trust_remote_code=False, **options
        )
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        if offline and not os.path.isdir(name):
            cause = "JODI_MIRROR forbids fetching it"
        raise JodiError(
            f"Cannot load the base {name} ({cause}). "
            "Name a model on the hub, or a folder, that has safetensors weights."
        ) from None
