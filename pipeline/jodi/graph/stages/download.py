"""Fetch one source.

in:  sources.<name> in params.yaml, and any copies in corpora/raw/by-hand/
out: corpora/raw/<pair>/<name>/
"""

from jodi.config.layout import DOWNLOAD_CACHE, RAW
from jodi.config.settings import PARAMS, read_entry, read_section
from jodi.sources.base import how_to_leave_out
from jodi.sources.declared import remote_source
from jodi.sources.download.cache import Cache
from jodi.sources.download.client import Client, DownloadSettings
from jodi.sources.store import download_source
from jodi.text.languages import find_pair
from jodi_formats.errors import JodiError


def run(name: str) -> None:
    """Fetch a source, unless its stored files answer the same request."""
    source = remote_source(name, read_entry("sources", name))
    client = Client(DownloadSettings.parse(read_section("downloads"), f"{PARAMS}, downloads"))
    folder = RAW / source.pair / name
    try:
        download_source(source, find_pair(source.pair), folder, Cache(DOWNLOAD_CACHE, client))
    except JodiError as error:
        kept = f" The earlier copy in {folder} is unchanged." if folder.exists() else ""
        raise JodiError(f"{name}: {error}{kept} {how_to_leave_out(name)}") from None
