"""A source's download folder: its files, and a manifest of their URLs, hashes and licence."""

import logging
import shutil
from pathlib import Path
from typing import Any

from jodi.sources.base import RemoteSource
from jodi.sources.download.by_hand import ask_for_copies, folder_for_copies
from jodi.sources.download.cache import Cache
from jodi.sources.download.client import DownloadError
from jodi.sources.download.content import check_copy
from jodi.text.languages import Pair
from jodi_formats.artifacts import MANIFEST, hash_file, replacing
from jodi_formats.errors import JodiError
from jodi_formats.manifests.download import DownloadManifest, SourceFile

_log = logging.getLogger("jodi")


def download_source(source: RemoteSource, pair: Pair, folder: Path, cache: Cache) -> None:
    """Bring `folder` in line with `source`, all at once or not at all.

    Files already there are kept while the request is the same, so that editing a licence or the
    code never swaps in newer data.
    """
    earlier = DownloadManifest.read(folder) if (folder / MANIFEST).exists() else None
    request = source.request(pair)
    with replacing(folder, DownloadManifest, keep_others=False) as new:
        if earlier and _answers(earlier, request) and _is_intact(folder, earlier, source):
            _log.warning(f"Keeping {folder}. To fetch it again, raise the source's `refresh`.")
            files = earlier.files
            for file in files:
                shutil.copyfile(folder / file.name, new / file.name)
        else:
            earlier_urls = {file.url for file in earlier.files if file.url} if earlier else set()
            files = _fetch(folder.name, source, pair, new, cache, earlier_urls)
        licence = source.terms(folder.name).licence
        DownloadManifest(licence=licence, files=files, request=request).write(new)


def _answers(manifest: DownloadManifest, request: dict[str, Any]) -> bool:
    """Tell whether the stored files were fetched for this request."""
    # Release 0.1.0 had no `format` setting, so its requests lack that key.
    unset = {"format": ""}
    return manifest.request is not None and unset | manifest.request == unset | request


def _is_intact(folder: Path, manifest: DownloadManifest, source: RemoteSource) -> bool:
    """Tell whether the stored files are all there, unchanged, and match any pinned hashes."""
    recorded = {file.name: file.sha256 for file in manifest.files}
    if not recorded:
        return False
    pins = source.pins(list(recorded))
    return all(
        (folder / name).exists() and hash_file(folder / name) == digest == pins.get(name, digest)
        for name, digest in recorded.items()
    )


def _fetch(
    name: str, source: RemoteSource, pair: Pair, folder: Path, cache: Cache, earlier_urls: set[str]
) -> list[SourceFile]:
    """Put the source's files in `folder`, and return their entries for the manifest."""
    wanted = source.remote_files(pair, cache.client)
    pins = source.pins([file.name for file in wanted])
    by_hand = folder_for_copies(name, wanted, source.refresh)
    copies = []
    refusals = {}
    for file in wanted:
        copy = by_hand / file.name
        if copy.is_file():
            _log.warning(f"Taking {copy} for {file.url}")
            check_copy(copy, str(copy), file, pins.get(file.name))
            copies.append(copy)
            continue
        try:
            copies.append(cache.fetch(file, source.refresh, pins.get(file.name)))
        except DownloadError as error:
            if error.is_refusal:  # the rest are tried too, so that one message lists them all
                refusals[file] = error
            elif error.status != 404:
                raise
            elif file.optional and file.url not in earlier_urls:
                # Had it been there before, it would be late and not absent, and its copy must stay.
                _log.warning(f"{error} Going on without this source.")
                return []
            else:
                raise JodiError(
                    f"{error} Check the source's name, version and language in params.yaml."
                ) from None
    if refusals:
        first = next(iter(refusals.values()))
        raise JodiError(f"{first} {ask_for_copies(list(refusals), by_hand)}")
    entries = []
    for file, copy in zip(wanted, copies, strict=True):
        stored = shutil.copyfile(copy, folder / file.name)
        is_by_hand = copy.parent == by_hand
        entries.append(
            SourceFile(
                name=file.name,
                url=file.url,
                sha256=hash_file(stored),
                from_mirror=bool(cache.client.mirror) and not is_by_hand,
                by_hand=is_by_hand,
            )
        )
    return entries
