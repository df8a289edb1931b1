"""Make the memory allocators reuse what is freed. Fresh pages are slow to get from the system.

Call these before polars is imported, and so before it starts any thread.
"""

import os

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
_POOLS = max((os.cpu_count() or 1) // 2, 1)


def reuse_freed_tables() -> None:
    """Set polars' allocator, which by default has many pools and soon hands their memory back."""
    os.environ.setdefault("_RJEM_MALLOC_CONF", f"dirty_decay_ms:1500,narenas:{_POOLS}")
    # Arrow would keep a pool of its own besides.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


def reuse_freed_arrays() -> None:
    """Set glibc's allocator, which numpy and Arrow use, for the work of a build.

    Training keeps all that it frees. A build keeps only some, since polars needs the rest.
    """
    import ctypes
    import platform

    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 32_000_000)
        libc.mallopt(_M_TRIM_THRESHOLD, 100_000_000)
        libc.mallopt(_M_ARENA_MAX, _POOLS)
