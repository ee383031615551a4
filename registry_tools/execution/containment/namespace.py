"""Moves this process to a mount namespace of its own, whose root is a view of the real one."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from registry_tools.execution.containment import linux
from registry_tools.execution.containment.ownership import likely_destinations
from registry_tools.execution.containment.view import View

_ALL_USERS = ["0", "0", "4294967295"]


def enter(
    folder: Path,
    command: list[str],
    stand_ins: dict[str, str],
    caches: dict[str, str],
    write_through: list[str],
) -> None:
    """Each mapping has a path as the program sees it, and the real file or folder to show there."""
    here = os.getcwd()
    # Looked for first, since a user namespace hides who owns what.
    destinations = likely_destinations(command) if os.geteuid() else set()
    privileged = _unshare()
    view = View(folder, privileged, destinations)
    view.show(Path("/"))
    for socket in _sockets():
        with suppress(OSError):  # its server may have gone
            view.bind(socket, socket)
    for path, stand_in in stand_ins.items():
        _replace(view, Path(path), Path(stand_in))
    for path, real in caches.items():
        with suppress(OSError):  # a cache that cannot be used only costs time
            view.inside(Path(path)).mkdir(parents=True, exist_ok=True)
            view.bind(Path(real), Path(path), writable=True)
    for path in write_through:
        view.bind(Path(path), Path(path), writable=True)
    # An overlay answers a look at its own upper folder with an error, which would end a search.
    linux.mount("tmpfs", view.inside(folder))
    uppers = {str(path): str(upper) for path, upper in view.uppers.items()}
    (folder / "uppers.json").write_text(json.dumps(uppers))
    os.chdir(view.root)
    linux.mount(".", Path("/"), linux.MOVE)
    os.chroot(".")
    os.chdir(here)


def _unshare() -> bool:
    """Whether the process has root's rights over the whole system."""
    user, group = os.geteuid(), os.getegid()
    try:
        linux.unshare(linux.NEW_MOUNTS)
    except PermissionError:
        linux.unshare(linux.NEW_USERS | linux.NEW_MOUNTS)
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    linux.mount("none", Path("/"), linux.RECURSIVE | linux.PRIVATE)  # or mounts reach the host
    return Path("/proc/self/uid_map").read_text().split() == _ALL_USERS


def _sockets() -> set[Path]:
    """Nobody answers at a socket that is seen through an overlay, and logins and GPUs use some."""
    lines = os.fsdecode(Path("/proc/net/unix").read_bytes()).split("\n")
    names = {line[line.index(" /") + 1 :] for line in lines if " /" in line}
    return {Path(name).resolve() for name in names if os.path.exists(name)}


def _replace(view: View, path: Path, stand_in: Path) -> None:
    target = view.inside(path)
    try:
        target.unlink(missing_ok=True)
        shutil.copy2(stand_in, target)
    except OSError:  # it is another user's, or on a read-only mount
        view.bind(stand_in, path)
