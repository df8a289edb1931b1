"""Where and how to compute."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import torch

from jodi_formats.device_choice import usable_device
from jodi_formats.errors import JodiError


def best_device() -> torch.device:
    """Return the device that the user chose; by default, a GPU that torch can use, or the CPU."""
    device = torch.device(usable_device(torch))
    if device.index is not None:
        torch.cuda.set_device(device)  # seeds and CUDA graphs go to the current card
    return device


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
