"""A setting of the C library's memory allocator. It imports no torch, as exports use it too."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from malloc.h


def reuse_freed_memory() -> None:
    """Make this process keep the memory that it frees, for its next tensors.

    By default glibc hands large blocks back to the system, and each step asks for them again.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**30)
