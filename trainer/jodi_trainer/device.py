"""Where and how to compute."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import torch

from jodi_trainer.device_choice import chosen_device
from jodi_trainer.errors import JodiError

_CPU = torch.device("cpu")


def best_device() -> torch.device:
    """The device that the user chose; by default, a GPU that torch can use, or else the CPU."""
    choice = chosen_device()
    if choice.kind == "cpu" or (choice.kind == "auto" and not torch.cuda.is_available()):
        return _CPU
    if choice.kind == "cuda":
        cards = torch.cuda.device_count() if torch.cuda.is_available() else 0
        choice.check_card_exists(cards, "torch")
    card = torch.device("cuda" if choice.index is None else f"cuda:{choice.index}")
    if not _has_kernels(card):
        problem = (
            f"This build of torch has no kernels for the GPU ({torch.cuda.get_device_name(card)}). "
            "To use the GPU, install a build that supports it."
        )
        if choice.kind == "cuda":
            raise JodiError(f"{problem} Or use --device cpu.")
        _say_once(f"{problem} Jodi is using the CPU.")
        return _CPU
    if choice.index is not None:
        torch.cuda.set_device(card)  # seeds and CUDA graphs go to the current card
    # cuDNN's attention plans anew for each shape, and nearly every batch has a new one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return card


def _has_kernels(card: torch.device) -> bool:
    """Whether torch was built for this card. `is_available` only asks whether there is one."""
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


@contextmanager
def explaining_full_memory(remedy: str) -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError:
        raise JodiError(
            f"The GPU is out of memory. {remedy} Or stop other programs that use it, or work on "
            "the CPU with --device cpu."
        ) from None


@cache
def product_dtype(device: torch.device) -> torch.dtype:
    """bf16 only where the hardware multiplies in it: emulated, it is many times slower."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def autocast(device: torch.device) -> torch.autocast:
    enabled = product_dtype(device) == torch.bfloat16
    return torch.autocast(device.type, torch.bfloat16 if enabled else None, enabled=enabled)
