"""Lets an ordinary user's overlay take writes below folders that belong to others.

Such a folder has to be made in the overlay's upper layer beforehand. To search all disks for them
would take too long, so this looks where a program is likely to write.
"""

import os
import re
import stat
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

_MAX_FOLDERS = 400
_MAX_ENTRIES = 200
_NOT_FOR_DATA = {"/proc", "/sys", "/dev", "/usr", "/etc", "/boot"}


def likely_destinations(command: list[str]) -> set[Path]:
    """Folders that the user may write to, and all that lead to them."""
    words = (word for text in (*command, *os.environ.values()) for word in re.split("[=:]", text))
    named = {os.getcwd(), os.path.expanduser("~"), "/var/tmp", *command}
    named.update(word for word in words if word.startswith("/"))
    paths = {Path(os.path.realpath(name)) for name in named}
    folders = {each for path in paths for each in (path, *path.parents) if os.path.isdir(each)}
    folders.update(_shared_folders("/", inside_own=False), _shared_folders(".", inside_own=True))
    writable = [folder for folder in folders if os.access(folder, os.W_OK)]
    return {each for folder in writable for each in (folder, *folder.parents)}


def _shared_folders(top: str, *, inside_own: bool) -> Iterator[Path]:
    """Nearest first: those that are not wholly the user's, or that lie in one that is not."""
    me = (os.geteuid(), os.getegid())
    queue = deque([(os.path.abspath(top), False)])
    for _ in range(_MAX_FOLDERS):
        if not queue:
            return
        folder, in_foreign = queue.popleft()
        with suppress(OSError):
            status = os.stat(folder)
            is_foreign = (status.st_uid, status.st_gid) != me
            if is_foreign or in_foreign:
                yield Path(folder)
            if (is_foreign or inside_own) and folder not in _NOT_FOR_DATA:
                with os.scandir(folder) as entries:
                    first = islice(entries, _MAX_ENTRIES)
                    names = sorted(x.path for x in first if x.is_dir(follow_symlinks=False))
                queue.extend((name, is_foreign) for name in names)


def imitate(real: Path, copy: Path) -> None:
    """Give the copy the real one's times and owner, or else the rights that the user has there."""
    status = real.stat()
    mode = stat.S_IMODE(status.st_mode)
    with suppress(OSError):
        os.chown(copy, status.st_uid, status.st_gid)
    if os.geteuid():
        rights = sum(right for right in (os.R_OK, os.W_OK, os.X_OK) if os.access(real, right))
        mode = mode & ~stat.S_IRWXU | rights << 6
    copy.chmod(mode)
    os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))
