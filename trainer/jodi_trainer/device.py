"""The device to compute on, and the precision of its matrix products."""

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
    """Turn a GPU's out-of-memory error into a message that gives the `remedy`."""
    try:
        yield
    except torch.OutOfMemoryError:
        raise JodiError(
            f"The GPU is out of memory. {remedy} Or stop other programs that use it, or work on "
            "the CPU with --device cpu."
        ) from None


@cache
def matmul_dtype(device: torch.device) -> torch.dtype:
    """Return the type to multiply matrices in: bf16 if the hardware has it, or else float32.

    Emulated bf16 is many times slower than float32.
    """
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def autocast(device: torch.device) -> torch.autocast:
    """Return a context in which matrix products use `matmul_dtype`. Weights stay float32."""
    enabled = matmul_dtype(device) == torch.bfloat16
    return torch.autocast(device.type, torch.bfloat16 if enabled else None, enabled=enabled)
