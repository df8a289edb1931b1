"""Load pretrained models from the Hugging Face hub or from a folder."""

import os
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from safetensors import SafetensorError

from jodi_formats.errors import JodiError, needing_extra


def keep_hub_quiet() -> None:
    """Stop Hugging Face's libraries from sending anything but downloads. Call it before import."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    # Or a model without safetensors would have the hub asked to convert it.
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")


def is_offline() -> bool:
    """Tell whether models may come only from folders and from the hub's local cache."""
    return bool(os.environ.get("JODI_MIRROR"))


@contextmanager
def explaining_load_failure(name: str, what: str, remedy: str) -> Iterator[None]:
    """Turn a failure to load the model `name` into "Cannot load `what` (the cause). `remedy`"."""
    try:
        yield
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        if is_offline() and not os.path.isdir(name):
            cause = "JODI_MIRROR forbids fetching it"
        raise JodiError(f"Cannot load {what} ({cause}). {remedy}") from None


def import_transformers() -> Any:
    """Import transformers, which is an extra, with its warnings and progress bars turned off."""
    keep_hub_quiet()
    # Marian's tokenizer asks for it, but does not use it to encode.
    warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")
    with needing_extra("A pretrained base", "base"):
        import transformers
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


@dataclass(frozen=True)
class Base:
    """A pretrained model: a folder, or a repository on the hub at one commit."""

    name: str
    revision: str | None = None

    @classmethod
    def pin(cls, given: str) -> "Base":
        """Fix the commit that `name` or `name@revision` means now, for all that is read later."""
        if os.path.isdir(given):
            return cls(given)
        name, _, revision = given.partition("@")
        with _explaining_failure(given):
            config = import_transformers().utils.cached_file(
                name, "config.json", revision=revision or None, local_files_only=is_offline()
            )
        return cls(name, Path(config).parent.name)  # the hub's cache has a folder for each commit

    def read_config(self) -> dict[str, Any]:
        """Return its config.json, even if transformers does not know the model."""
        with _explaining_failure(self.name):
            config, _ = import_transformers().PreTrainedConfig.get_config_dict(
                self.name, revision=self.revision, local_files_only=is_offline()
            )
        return config

    def load(self, loader: str, **options: Any) -> Any:
        """Call one of transformers' Auto classes. Never runs code that comes with the model."""
        with _explaining_failure(self.name):
            return getattr(import_transformers(), loader).from_pretrained(
                self.name,
                revision=self.revision,
                local_files_only=is_offline(),
                trust_remote_code=False,
                **options,
            )

    def load_model(self) -> Any:
        """Load its weights from safetensors, or else only the tensors in pytorch_model.bin."""
        try:
            model, report = self.load(
                "AutoModelForSeq2SeqLM",
                weights_only=True,
                dtype="float32",
                output_loading_info=True,
            )
        except (UnpicklingError, EOFError, RuntimeError, SafetensorError):
            raise JodiError(
                f"Cannot read the weights of {self.name}. They are damaged, do not fit its "
                "config.json, or hold more than tensors. Fetch the model again, or choose another."
            ) from None
        if missing := sorted(report["missing_keys"]):  # transformers would make them up
            raise JodiError(
                f"{self.name} lacks {len(missing)} of its weights, such as {missing[0]}. "
                "Fetch the model again, or choose another."
            )
        return model


def _explaining_failure(name: str) -> AbstractContextManager[None]:
    remedy = (
        "Name a model on the hub, or a folder with its config.json, its tokenizer, and "
        "model.safetensors or pytorch_model.bin."
    )
    return explaining_load_failure(name, f"the base {name}", remedy)
