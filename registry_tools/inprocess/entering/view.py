"""A second tree of all files, in which each mount is an overlay or else is read-only."""

import errno
import os
import shutil
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from . import linux
from .mounts import LOWER_KINDS, UPPER_KINDS, Mounts
from .ownership import imitate

_KERNEL = (Path("/proc"), Path("/sys"))
_DEVICES, _SHARED_MEMORY = Path("/dev"), Path("/dev/shm")
_MAX_COPIED_BYTES = 64 * 2**20
# `volatile` spares a sync of the whole disk at the end. Only root may have renamed folders and
# hard links followed.
_OPTIONS = {
    True: "volatile,metacopy=off,redirect_dir=on,index=on",
    False: "volatile,userxattr",
}


class View:
    def __init__(self, folder: Path, privileged: bool, destinations: set[Path]) -> None:
        self.uppers: dict[Path, Path] = {}
        """Each overlay maps to the folder that takes what is written there."""
        self._folder, self._privileged, self._destinations = folder, privileged, destinations
        self._mounts = Mounts()
        if (kind := self._mounts.kind_at(folder)) not in UPPER_KINDS:
            cause = f"{kind} is not known to hold an overlay's writes"
            raise OSError(errno.ENOTSUP, cause, str(folder.parent))
        self._numbers = count()
        self._bytes_to_copy = _MAX_COPIED_BYTES
        self._memory = self._new_folder(folder)
        linux.mount("tmpfs", self._memory)
        linux.mount("none", self._memory, linux.UNBINDABLE)  # the view must not show itself
        self.root = self._new_folder(self._memory)

    def inside(self, path: Path) -> Path:
        return self.root / path.relative_to("/")

    def bind(self, real: Path, path: Path, *, writable: bool = False) -> None:
        linux.mount(real, self.inside(path), linux.BIND | linux.RECURSIVE)
        if not writable:
            linux.make_read_only(self.inside(path))

    def show(self, path: Path) -> None:
        """Put the real file or folder into the view, with the mounts below it."""
        if not os.path.exists(path) or os.path.realpath(path) != str(path):
            return  # a mount that this user cannot reach, or that another covers
        if path in _KERNEL:
            self.bind(path, path, writable=True)
            return
        below = {each for each in self._mounts.points if path in each.parents}
        if path == _DEVICES:
            below.add(_SHARED_MEMORY)
        takes_overlay = _can_take_writes(path) and self._mounts.kind_at(path) in LOWER_KINDS
        if not (takes_overlay and self._overlay(path, path)):
            if below and takes_overlay and self._show_in_parts(path):
                return
            self.bind(path, path)
            # What cannot be listed, as /home often cannot, may still hold the user's folders.
            if not os.access(path, os.R_OK):
                below |= {each for each in self._destinations if each.parent == path}
        for each in sorted(below):
            if below.isdisjoint(each.parents):
                self.show(each)

    def _show_in_parts(self, path: Path) -> bool:
        """Overlay a copy of the folder's top level, and return whether that worked.

        In a user namespace, a folder with a mount below it cannot be an overlay's lower layer. So
        each folder in it is shown by itself.
        """
        if not os.access(path, os.R_OK | os.X_OK):
            return False
        copy = self._new_folder(self._folder)
        parts = []
        for entry in path.iterdir():
            with suppress(FileNotFoundError, PermissionError):
                if not self._copy_entry(entry, copy / entry.name):
                    parts.append(entry)
        if not self._overlay(copy, path):
            return False
        for part in parts:
            with suppress(FileNotFoundError):  # another program has just removed it
                self.show(part)
        return True

    def _copy_entry(self, entry: Path, copy: Path) -> bool:
        """Copy a link or a small file and return True, or else make a place to mount it on."""
        size = entry.lstat().st_size
        if entry.is_symlink():
            copy.symlink_to(entry.readlink())
            return True
        if entry.is_file() and size <= self._bytes_to_copy and os.access(entry, os.R_OK | os.W_OK):
            self._bytes_to_copy -= size
            shutil.copyfile(entry, copy)
            imitate(entry, copy)
            return True
        if entry.is_dir():
            copy.mkdir()
        else:
            copy.touch()
        return False

    def _overlay(self, lower: Path, path: Path) -> bool:
        home = self._folder
        if path == _SHARED_MEMORY:  # tensors that processes share should stay in memory
            home = self._new_folder(self._memory)
            linux.mount("tmpfs", home)  # an overlay cannot write to an unbindable mount
        upper, work = self._new_folder(home), self._new_folder(home)
        self._prepare(upper, path)
        with ExitStack() as stack:
            options = [_OPTIONS[self._privileged]]
            try:
                for name, folder in (("lower", lower), ("upper", upper), ("work", work)):
                    # By descriptor, since a path may have the commas and colons that part options.
                    descriptor = os.open(folder, os.O_PATH)
                    stack.callback(os.close, descriptor)
                    options.append(f"{name}dir=/proc/self/fd/{descriptor}")
                linux.mount("overlay", self.inside(path), options=",".join(options))
            except OSError:
                return False
        if home == self._folder:
            self.uppers[path] = upper
        return True

    def _prepare(self, upper: Path, path: Path) -> None:
        """Make the likely destinations in `upper`, as an overlay cannot copy another user's."""
        below = sorted(each for each in self._destinations if path in each.parents)
        copies = {real: upper / real.relative_to(path) for real in (path, *below)}
        for copy in copies.values():
            copy.mkdir(exist_ok=True)
        for real, copy in copies.items():
            with suppress(FileNotFoundError, PermissionError):
                imitate(real, copy)

    def _new_folder(self, parent: Path) -> Path:
        folder = parent / str(next(self._numbers))
        folder.mkdir()
        return folder


def _can_take_writes(path: Path) -> bool:
    if path.is_relative_to(_DEVICES) and not path.is_relative_to(_SHARED_MEMORY):
        return False  # a device can be written on a read-only mount, but not through an overlay
    reachable = path.is_dir() and os.access(path, os.X_OK)
    return reachable and not os.statvfs(path).f_flag & os.ST_RDONLY
