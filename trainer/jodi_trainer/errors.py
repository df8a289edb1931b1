"""A user's mistake, and how a command reports it."""

import sys
from collections.abc import Callable


class JodiError(Exception):
    """Something the user can put right. The message names the cause and the remedy."""


def run_command(command: Callable[[], object]) -> None:
    """Run a command line; a user's mistake or a refusal by the system is one line, no traceback."""
    try:
        command()
    except (JodiError, OSError) as error:
        sys.exit(f"Error: {error}")
