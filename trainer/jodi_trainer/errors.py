"""A user's mistake, and how a command reports it."""

import errno
import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# By their words, since polars gives no error number.
_OUT_OF_ROOM = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]


class JodiError(Exception):
    """Something the user can put right. The message names the cause and the remedy."""


@contextmanager
def needing_extra(what: str, extra: str) -> Iterator[None]:
    """Around the import of an optional library."""
    try:
        yield
    except ImportError:
        raise JodiError(
            f"{what} needs an extra. In Jodi's checkout, run: pip install -e '.[{extra}]'"
        ) from None


def run_command(command: Callable[[], object]) -> None:
    """Run a command line; a user's mistake or a refusal by the system is one line, no traceback."""
    gc.set_threshold(100_000)  # torch alone makes more objects, and they all stay
    try:
        command()
    except (JodiError, OSError) as error:
        is_full = isinstance(error, OSError) and any(text in str(error) for text in _OUT_OF_ROOM)
        sys.exit(f"Error: {error}" + is_full * ". Free some space, and run the command again.")
    finally:
        gc.freeze()  # or Python looks through them once more before it exits
