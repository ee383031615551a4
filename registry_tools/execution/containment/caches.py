"""The caches of a run. Only precompiled headers and the bytecode of libraries last."""

import getpass
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from registry_tools.support.cache import cache_dir

MAX_BYTES = 2 * 2**30
_WHOLE_HEADER = b"gpch"  # GCC writes the file's first bytes last


class Caches:
    """The folders of one run's caches. `own` is deleted after the run, and `lasting` is not."""

    def __init__(self, own: Path, lasting: Path, kernels: Path | None) -> None:
        self.temporary = own / "tmp"
        self.headers = header_cache_in(self.temporary)
        self.bytecode = lasting / "bytecode"
        self._kept_headers = lasting / "precompiled"
        self._kernels = (kernels or own / "kernels").resolve()
        for folder in (self.headers, self.bytecode, self._kept_headers, self._kernels):
            folder.mkdir(parents=True, exist_ok=True)
        self.writable = [own, self.bytecode, self._kernels]
        self.variables = {
            "TORCHINDUCTOR_CACHE_DIR": str(self._kernels / "inductor"),
            "TRITON_CACHE_DIR": str(self._kernels / "triton"),
            "CUDA_CACHE_PATH": str(self._kernels / "cuda"),
        }
        self._earlier_kernels = set(_files_in(self._kernels))
        # Inductor trusts any header that it finds, so no run builds one where another run looks.
        for header in self._kept_headers.glob("*.gch"):
            (self.headers / header.name).symlink_to(header)

    def keep_headers(self) -> None:
        for header in self.new_headers():
            draft = self._kept_headers / f"draft-{os.urandom(8).hex()}"
            with suppress(OSError), header.open("rb") as file:
                if file.read(len(_WHOLE_HEADER)) == _WHOLE_HEADER:
                    try:
                        shutil.move(header, draft)
                        draft.replace(self._kept_headers / header.name)
                    finally:
                        draft.unlink(missing_ok=True)

    def drop_new_kernels(self) -> None:
        for file in set(_files_in(self._kernels)) - self._earlier_kernels:
            with suppress(OSError):
                os.unlink(file)

    def new_headers(self) -> list[Path]:
        return [path for path in self.headers.glob("*.[gp]ch") if not path.is_symlink()]


def header_cache_in(temporary: Path) -> Path:
    """Return where Inductor keeps precompiled headers, whatever TORCHINDUCTOR_CACHE_DIR says."""
    try:
        user = re.sub(r'[\\/:*?"<>|]', "_", getpass.getuser())
    except (KeyError, OSError):
        user = f"uid_{os.getuid()}"
    return temporary / f"torchinductor_{user}" / "precompiled_headers"


@contextmanager
def caches_for_run(own: Path, kernels: Path | None) -> Iterator[Caches]:
    lasting = cache_dir().resolve() / "runs"
    try:
        lasting.mkdir(parents=True, exist_ok=True)
        lock = (lasting / "lock").open("a+b")
    except OSError:  # a cache that cannot be used only costs time
        yield Caches(own, own / "cache", kernels)
        return
    with lock:
        _take(lock, alone=False)
        caches = Caches(own, lasting, kernels)
        try:
            yield caches
        finally:
            caches.keep_headers()
            if _take(lock, alone=True):  # else the last run to end does it
                _prune(lasting)


def _take(lock: BinaryIO, *, alone: bool) -> bool:
    """Return whether the lock was taken. Runs share it, so that nothing in use is deleted."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
        except OSError as error:  # some file systems have no locks
            return not isinstance(error, BlockingIOError)
    return True


def _prune(lasting: Path) -> None:
    """Delete the oldest headers and bytecode, until the rest fit in `MAX_BYTES`."""
    files = []
    for file in (*_files_in(lasting / "bytecode"), *_files_in(lasting / "precompiled")):
        with suppress(OSError):
            status = os.stat(file)
            files.append((status.st_mtime_ns, status.st_size, file))
    room = MAX_BYTES
    for _, size, file in sorted(files, reverse=True):
        room -= size
        if room < 0:
            with suppress(OSError):
                os.unlink(file)


def _files_in(top: Path) -> Iterator[str]:
    return (os.path.join(folder, name) for folder, _, names in os.walk(top) for name in names)
