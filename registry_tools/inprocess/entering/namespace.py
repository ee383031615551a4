"""Moves this process to namespaces of its own, whose root is a view of the real one."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from . import linux, loopback
from .ownership import imitate, likely_destinations, likely_overwritten
from .view import View

_ALL_USERS = ["0", "0", "4294967295"]


def enter(
    folder: Path,
    command: list[str],
    stand_ins: dict[str, str],
    caches: dict[str, str],
    write_through: list[str],
    addresses: list[str] | None,
) -> None:
    """Enter the layer in `folder`, so that only writes to `write_through` and `caches` are real.

    Each mapping has a path as the program sees it, and the real file or folder to show there.
    Unless `addresses` is None, the process gets a network in which only they and loopback exist.
    """
    here = os.getcwd()
    # Looked for first, since the namespaces hide who owns what, and who listens where.
    destinations = likely_destinations(command) if os.geteuid() else set()
    shared_files = likely_overwritten(destinations)
    sockets = _sockets()
    privileged = _unshare()
    view = View(folder, privileged, destinations)
    view.show(Path("/"))
    if addresses is not None:
        _leave_network(view, folder, addresses)
    for socket in sockets:
        with suppress(OSError):  # its server may have gone
            view.bind(socket, socket)
    copies = {}
    for file in shared_files:
        with suppress(OSError):  # a write to it is then refused
            if os.statvfs(view.inside(file)).f_flag & os.ST_RDONLY:
                continue
            _replace(view, file, file)
            imitate(file, view.inside(file))
            copies[str(file)] = view.inside(file).stat().st_mtime_ns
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
    (folder / "view.json").write_text(json.dumps({"uppers": uppers, "copies": copies}))
    os.chdir(view.root)
    linux.mount(".", Path("/"), linux.MOVE)
    os.chroot(".")
    os.chdir(here)
    if os.geteuid():
        linux.drop_capabilities()  # as exec would, which a forked run does not call


def _unshare() -> bool:
    """Get mounts of this process's own, and return whether it is root of the whole system."""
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


def _leave_network(view: View, folder: Path, addresses: list[str]) -> None:
    linux.unshare(linux.NEW_NETWORK)
    loopback.bring_up(addresses)
    if loopback.HOSTS.exists():
        (folder / "hosts").write_bytes(loopback.hosts_with_own_name())
        view.bind(folder / "hosts", loopback.HOSTS.resolve())


def _sockets() -> set[Path]:
    """Return the Unix sockets, which logins and GPUs use. Through an overlay nobody answers."""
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
