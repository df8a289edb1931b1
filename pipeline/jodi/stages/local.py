"""Copy one local source beside the downloads, so that DVC versions it with them.

in:  the file or folder at local_sources.<name>.path
out: corpora/raw/<pair>/<name>/
"""

import shutil

from jodi.download.cache import sha256_of
from jodi.layout import RAW
from jodi.reading.files import data_paths
from jodi.settings import read_entry
from jodi.sources.base import file_names
from jodi.sources.declared import local_source
from jodi_trainer.artifacts import replacing, write_manifest
from jodi_trainer.errors import JodiError


def run(name: str) -> None:
    source = local_source(name, read_entry("local_sources", name))
    paths = data_paths([source.path])
    if not paths:
        raise JodiError(f"{name}: there are no files in {source.path}.")
    with replacing(RAW / source.pair / name, "download", keep_others=False) as folder:
        files = []
        for file, path in zip(file_names([path.as_posix() for path in paths]), paths, strict=True):
            shutil.copyfile(path, folder / file)
            files.append({"name": file, "sha256": sha256_of(path)})
        write_manifest(folder, "download", {"licence": source.terms["licence"], "files": files})
