"""Have DVC replace a workspace's lock files whole.

It empties dvc.lock after each stage and then writes it again, and will not run once it has been
stopped in between. No stage can mend that, so jodi_dvc_locks.pth calls this as `dvc` starts.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jodi.layout import find_workspace
from jodi_trainer.artifacts import write_whole

_LOCKS = ("dvc.lock", "rwlock")


def keep_whole() -> None:
    from dvc.fs import LocalFileSystem

    plain = LocalFileSystem.open

    def opened(self: Any, path: Any, mode: str = "r", **options: Any) -> Any:
        is_lock = mode in ("w", "w+") and Path(path).name in _LOCKS
        if is_lock and find_workspace(Path(path).absolute().parent):
            return _written_whole(Path(path))
        return plain(self, path, mode, **options)

    LocalFileSystem.open = opened


@contextmanager
def _written_whole(path: Path) -> Iterator[io.TextIOWrapper]:
    with io.TextIOWrapper(content := io.BytesIO(), "utf-8", write_through=True) as text:
        yield text
        write_whole(path.resolve(), content.getvalue())
