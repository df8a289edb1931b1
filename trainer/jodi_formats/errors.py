"""A user's mistake, and how a command reports it."""

import errno
import gc
import os
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

# A full disk is known by its message, since polars gives no error number.
_OUT_OF_ROOM = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]


class JodiError(Exception):
    """Something the user can put right. The message names the cause and the remedy."""


class DamagedSplitError(JodiError):
    """One of a corpus's Parquet files cannot be read."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged. Build or fetch the corpus again.")


@contextmanager
def needing_extra(what: str, extra: str) -> Iterator[None]:
    """Turn a failed import in the block into a message that says how to install the `extra`."""
    try:
        yield
    except ImportError as error:
        checkout = Path(__file__).resolve().parents[2]
        pip = f"{shlex.quote(sys.executable)} -m pip"
        if (checkout / "pyproject.toml").exists():
            # Without -e, pip would put a copy in place of the checkout's own code.
            step = f"In {checkout}, run: pip install -e '.[{extra}]'"
        elif find_spec("jodi"):
            step = f"Run: {pip} install 'jodi[{extra}]'"
        else:  # the trainer was copied here alone
            step = f"Run: {pip} install {error.name}"
        raise JodiError(f"{what} needs an extra. {step}") from None


def run_command(command: Callable[[], object]) -> None:
    """Run a command line; a user's mistake or a refusal by the system is one line, no traceback."""
    # Collect garbage less often: importing torch makes very many objects, and they all stay.
    gc.set_threshold(100_000)
    try:
        command()
    except (JodiError, OSError) as error:
        message = f"Error: {error}"
        if isinstance(error, OSError) and any(text in message for text in _OUT_OF_ROOM):
            message += ". Free some space, and run the command again."
        sys.exit(message)
    finally:
        gc.freeze()  # or Python looks through them once more before it exits
