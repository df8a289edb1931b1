"""Entries under `sources` in params.yaml."""

import pytest

from jodi import JodiError, sources
from jodi.sources.base import RemoteSource
from jodi.sources.declared import SOURCE_TYPES
from support import classes_in

BOOKS = {"type": "opus", "corpus": "Books", "version": "v2"}


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"type": "local"}, "local_sources"),
        ({**BOOKS, "verison": "v1"}, "no setting verison"),
        ({"type": "url", "url": "file:///etc/hosts"}, "url.0"),
        ({"type": "tatoeba", "pair": "en-hinglish"}, "Hinglish has none"),
    ],
)
def test_a_badly_declared_source(fetch, values, message):
    with pytest.raises(JodiError, match=message):
        fetch(**values)


def test_every_type_of_source_is_listed():
    assert classes_in(sources, RemoteSource) == set(SOURCE_TYPES.values())
