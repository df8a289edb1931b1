"""A source's download folder: its files, and a manifest of their URLs, hashes and licence."""

import logging
import shutil
from pathlib import Path
from typing import Any

from jodi.download.cache import Cache, RemoteFile, sha256_of
from jodi.download.client import DownloadError
from jodi.languages import Pair
from jodi.sources.base import RemoteSource
from jodi_trainer.artifacts import MANIFEST, read_manifest, replacing, write_manifest
from jodi_trainer.errors import JodiError

_log = logging.getLogger("jodi")


def download_source(source: RemoteSource, pair: Pair, folder: Path, cache: Cache) -> None:
    """Bring `folder` in line with `source`, all at once or not at all.

    Files already there are kept while the request is the same, so that editing a licence or the
    code never swaps in newer data.
    """
    earlier = read_manifest(folder, "download") if (folder / MANIFEST).exists() else None
    request = source.request(pair)
    with replacing(folder, "download", keep_others=False) as new:
        if earlier and earlier["request"] == request and _is_intact(folder, earlier, source):
            _log.warning(f"Keeping {folder}. To fetch it again, raise the source's `refresh`.")
            files = earlier["files"]
            for file in files:
                shutil.copyfile(folder / file["name"], new / file["name"])
        else:
            had = {file["url"] for file in earlier["files"]} if earlier else set()
            files = _fetch(source, pair, new, cache, had)
        content = {"licence": source.terms["licence"], "files": files, "request": request}
        write_manifest(new, "download", content)


def _is_intact(folder: Path, manifest: dict[str, Any], source: RemoteSource) -> bool:
    recorded = {file["name"]: file["sha256"] for file in manifest["files"]}
    if not recorded:
        return False
    pins = source.pins(list(recorded))
    return all(
        (folder / name).exists() and sha256_of(folder / name) == digest == pins.get(name, digest)
        for name, digest in recorded.items()
    )


def _fetch(
    source: RemoteSource, pair: Pair, folder: Path, cache: Cache, had: set[str]
) -> list[dict[str, Any]]:
    wanted = source.remote_files(pair, cache.client)
    pins = source.pins([file.name for file in wanted])
    copies = []
    for file in wanted:
        try:
            copies.append(cache.fetch(file, source.refresh, pins.get(file.name)))
        except DownloadError as error:
            # A file that was there before is not absent but late: the earlier copy must stay.
            if error.status == 404 and file.optional and file.url not in had:
                _log.warning(f"{error} Going on without this source.")
                return []
            raise JodiError(f"{error} {_advice(error, file)}".strip()) from None
    return [
        {
            "name": file.name,
            "url": file.url,
            "sha256": sha256_of(shutil.copyfile(copy, folder / file.name)),
            "from_mirror": bool(cache.client.mirror),
        }
        for file, copy in zip(wanted, copies, strict=True)
    ]


def _advice(error: DownloadError, file: RemoteFile) -> str:
    if error.status == 404:
        return "Check the source's name, version and language in params.yaml."
    if error.status not in (401, 403, 406):
        return ""
    gated = "huggingface.co" in file.url
    first = "Accept the data set's terms and set HF_TOKEN" if gated else "Set downloads.user_agent"
    return (
        f"{first}, or fetch {file.url} in a browser, save it as corpora/local/{file.name}, "
        "and list it under `local_sources` in params.yaml instead."
    )
