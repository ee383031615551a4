"""Lets an ordinary user's overlay take writes to what has another owner, or another group.

The overlay cannot copy such a folder or file to its upper layer, so that is done beforehand. To
search all disks for them would take too long, so this looks where a program is likely to write.
"""

import os
import re
import stat
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

_MAX_FOLDERS = 400  # from each starting point
_MAX_ENTRIES = 200
_MAX_FILES, _MAX_BYTES = 500, 256 * 2**20
_NOT_FOR_DATA = {"/proc", "/sys", "/dev", "/usr", "/etc", "/boot"}
_TOOLS_FOLDERS = {".git", "__pycache__", "node_modules", "site-packages"}


def likely_destinations(command: list[str]) -> set[Path]:
    """Return the nearby or named folders that the user may write to, and their parents."""
    here = Path.cwd()
    arguments = [word for text in command[1:] for word in (text, text.rpartition("=")[2])]
    words = (word for text in (*command, *os.environ.values()) for word in re.split("[=:]", text))
    named = {str(here), os.path.expanduser("~"), "/var/tmp", *arguments}
    named.update(word for word in words if word.startswith("/"))
    paths = {Path(os.path.realpath(name)) for name in named}
    folders = {each for path in paths for each in (path, *path.parents) if os.path.isdir(each)}
    seen: set[str] = set()
    for top in (here, *map(os.path.realpath, arguments), *here.parents):
        folders.update(_shared_folders(str(top), seen))
    writable = [folder for folder in folders if os.access(folder, os.W_OK)]
    return {each for folder in writable for each in (folder, *folder.parents)}


def likely_overwritten(folders: set[Path]) -> list[Path]:
    """Return the shared files in these folders to copy: the newest, as outputs are among them."""
    found = []
    for folder in folders:
        for entry in _entries(str(folder)):
            with suppress(OSError):
                status = entry.stat(follow_symlinks=False)
                is_shared = stat.S_ISREG(status.st_mode) and _is_foreign(status)
                if is_shared and os.access(entry, os.R_OK | os.W_OK):
                    found.append((status.st_mtime, status.st_size, Path(entry)))
    chosen, room = [], _MAX_BYTES
    for _, size, path in sorted(found, reverse=True)[:_MAX_FILES]:
        if size <= room:
            room -= size
            chosen.append(path)
    return chosen


def _shared_folders(top: str, seen: set[str]) -> Iterator[Path]:
    """Yield the folders that are not wholly the user's, and their subfolders, nearest first."""
    queue = deque([(top, False)])
    for _ in range(_MAX_FOLDERS):
        if not queue:
            return
        folder, in_foreign = queue.popleft()
        if folder in seen or folder in _NOT_FOR_DATA or not os.path.isdir(folder):
            continue
        seen.add(folder)
        with suppress(OSError):
            is_foreign = _is_foreign(os.stat(folder))
            if is_foreign or in_foreign:
                yield Path(folder)
            entries = (each for each in _entries(folder) if each.name not in _TOOLS_FOLDERS)
            names = sorted(each.path for each in entries if each.is_dir(follow_symlinks=False))
            queue.extend((name, is_foreign) for name in names)


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(islice(entries, _MAX_ENTRIES))
    except OSError:
        return []


def _is_foreign(status: os.stat_result) -> bool:
    return (status.st_uid, status.st_gid) != (os.geteuid(), os.getegid())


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
