"""The device that the user asked for. Nothing here imports torch, so exported models share it.

The choice lives in the environment, where the graph's stages and other child processes find it.
"""

import os
import re
from dataclasses import dataclass

from jodi_trainer.errors import JodiError

VARIABLE = "JODI_DEVICE"
_NAME = re.compile(r"auto|cpu|cuda(?::([0-9]{1,3}))?")


@dataclass(frozen=True)
class DeviceChoice:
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
    found = _NAME.fullmatch(name.strip().lower())
    if not found:
        raise JodiError(
            f"There is no device {name!r}. Set --device or {VARIABLE} to auto, cpu, cuda, "
            "or one card such as cuda:1."
        )
    return DeviceChoice(found[0].partition(":")[0], int(found[1]) if found[1] else None)


def choose_device(name: str | None) -> None:
    """Run every model of this process, and of those that it starts, on this device."""
    if name is not None:
        _parse(name)
        os.environ[VARIABLE] = name


def chosen_device() -> DeviceChoice:
    return _parse(os.environ.get(VARIABLE) or "auto")
