import pytest

from curating import make_workspace


@pytest.fixture
def workspace(isolated):
    make_workspace()
