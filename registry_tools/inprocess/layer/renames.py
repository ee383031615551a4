"""Does by copying the renames that only the layer stands in the way of.

An ordinary user's overlay cannot rename a folder that was there before, and one real mount may be
shown as several overlays.
"""

from __future__ import annotations

import errno
import os
from collections.abc import Callable
from typing import Any


class _Rename:
    """Stands for `os.rename`. A function would become a method in a class, such as pathlib's."""

    def __init__(self, rename: Callable[..., None], mounts: list[str]) -> None:
        self.__wrapped__, self.__name__, self._mounts = rename, rename.__name__, mounts

    def __call__(self, src: Any, dst: Any, **folders: int | None) -> None:
        try:
            self.__wrapped__(src, dst, **folders)
        except OSError as error:
            if error.errno != errno.EXDEV or any(folders.values()):
                raise
            if self._mount_of(src) != self._mount_of(dst):
                raise
            self._move(os.path.abspath(os.fsdecode(src)), os.path.abspath(os.fsdecode(dst)))

    def _mount_of(self, path: Any) -> str:
        folder = os.path.realpath(os.path.dirname(os.path.abspath(os.fsdecode(path))))
        while folder not in self._mounts and folder != "/":
            folder = os.path.dirname(folder)
        return folder

    def _move(self, source: str, target: str) -> None:
        import shutil
        import tempfile

        # By way of a copy beside the target, so that the last step fails as the real one would.
        with tempfile.TemporaryDirectory(dir=os.path.dirname(target)) as folder:
            copy = os.path.join(folder, "copy")
            if os.path.isdir(source) and not os.path.islink(source):
                shutil.copytree(source, copy, symlinks=True)
                self.__wrapped__(copy, target)
                shutil.rmtree(source)
            else:
                shutil.copy2(source, copy, follow_symlinks=False)
                self.__wrapped__(copy, target)
                os.unlink(source)


def install(mounts: list[str]) -> None:
    os.rename = _Rename(os.rename, mounts)
    os.replace = _Rename(os.replace, mounts)
