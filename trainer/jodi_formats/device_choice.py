"""The device that the user asked for. Nothing here imports torch, so exported models share it.

The choice lives in the environment, where the graph's stages and other child processes find it.
"""

import os
import re
import sys
from dataclasses import dataclass
from functools import cache
from types import ModuleType

from jodi_formats.errors import JodiError

VARIABLE = "JODI_DEVICE"
_NAME = re.compile(r"auto|cpu|cuda(?::[0-9]{1,3})?")


@dataclass(frozen=True)
class DeviceChoice:
    """A device as the user named it. Whether it exists has not been checked yet."""

    kind: str  # auto, cpu or cuda
    index: int | None = None  # which card, if one is named

    def check_card_exists(self, cards: int, library: str) -> None:
        """Refuse a GPU that is not among the `cards` that `library` can see."""
        if not cards:
            raise JodiError(
                f"The device cuda was asked for, but {library} finds no GPU. Use --device cpu, "
                f"or check the GPU's driver and that {library} was installed with CUDA."
            )
        if self.index is not None and self.index >= cards:
            names = ", ".join(f"cuda:{index}" for index in range(cards))
            raise JodiError(f"There is no device cuda:{self.index}. Choose from cpu, {names}.")


def _parse(name: str) -> DeviceChoice:
    match = _NAME.fullmatch(name.strip().lower())
    if not match:
        raise JodiError(
            f"There is no device {name!r}. Set --device or {VARIABLE} to auto, cpu, cuda, "
            "or one card such as cuda:1."
        )
    kind, _, index = match[0].partition(":")
    return DeviceChoice(kind, int(index) if index else None)


def choose_device(name: str | None) -> None:
    """Run every model of this process, and of those that it starts, on this device."""
    if name is not None:
        _parse(name)
        os.environ[VARIABLE] = name


def chosen_device() -> DeviceChoice:
    """Return the user's choice, which is `auto` by default."""
    return _parse(os.environ.get(VARIABLE) or "auto")


def usable_device(torch: ModuleType) -> str:
    """Return the name of the device to run on. The caller has imported torch, and passes it in."""
    choice = chosen_device()
    if choice.kind == "cpu" or (choice.kind == "auto" and not torch.cuda.is_available()):
        return "cpu"
    if choice.kind == "cuda":
        cards = torch.cuda.device_count() if torch.cuda.is_available() else 0
        choice.check_card_exists(cards, "torch")
    card = "cuda" if choice.index is None else f"cuda:{choice.index}"
    if not _has_kernels(torch, card):
        problem = (
            f"This build of torch has no kernels for the GPU ({torch.cuda.get_device_name(card)}). "
            "To use the GPU, install a build that supports it."
        )
        if choice.kind == "cuda":
            raise JodiError(f"{problem} Or use --device cpu.")
        _say_once(f"{problem} Jodi is using the CPU.")
        return "cpu"
    # cuDNN's attention plans anew for each shape, and nearly every batch has a new one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return card


def _has_kernels(torch: ModuleType, card: str) -> bool:
    """Tell whether torch was built for this card. `is_available` only asks if there is one."""
    # A build such as sm_86 is its form, its major version and its minor version.
    builds = re.findall(r"(sm|compute)_(\d+)(\d)", " ".join(torch.cuda.get_arch_list()))
    if not builds:  # not NVIDIA's
        return True
    major, minor = torch.cuda.get_device_capability(card)
    # Machine code (sm) serves later cards of its own generation, and PTX (compute) all later ones.
    return any(
        (int(built_major), int(built_minor)) <= (major, minor)
        and (form == "compute" or int(built_major) == major)
        for form, built_major, built_minor in builds
    )


@cache
def _say_once(message: str) -> None:
    print(message, file=sys.stderr)
