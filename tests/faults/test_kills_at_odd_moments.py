"""Half of the kills. They are in two files because the tests are shared out by file."""

import pytest

from faults.killing import KILLS, check_a_kill


@pytest.mark.slow
@pytest.mark.parametrize("moment", range(1, KILLS, 2))
def test_a_kill_at_any_moment_loses_nothing(undisturbed, moment):
    check_a_kill(undisturbed, moment)
