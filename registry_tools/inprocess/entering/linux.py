"""The system calls that Python's `os` lacks."""

import ctypes
import os
import struct
from collections.abc import Iterable
from pathlib import Path

NEW_MOUNTS, NEW_USERS, NEW_NETWORK = 0x20000, 0x10000000, 0x40000000
BIND, MOVE, RECURSIVE, UNBINDABLE, PRIVATE = 0x1000, 0x2000, 0x4000, 0x20000, 0x40000

_MOUNT_SETATTR, _CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 442, 444, 445, 446
_AT_CWD, _AT_RECURSIVE, _READ_ONLY = -100, 0x8000, 1
_SIGNAL_AT_PARENTS_DEATH, _CHILD_SUBREAPER, _NO_NEW_PRIVILEGES = 1, 36, 38
_CAPABILITIES_VERSION = 0x20080522
_PATH_BENEATH = 1
# Landlock's rights: to write and to truncate; then also to make, remove, link and rename.
_OVERWRITE = 1 << 1 | 1 << 14
_CHANGE = _OVERWRITE | sum(1 << bit for bit in range(4, 14))
_BIND_AND_CONNECT_TCP = 0b11


def _call(function: str, *arguments: int | bytes | None, about: object = None) -> int:
    values = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*values)
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number), str(about or function))
    return result


def unshare(flags: int) -> None:
    _call("unshare", flags)


def mount(source: Path | str, target: Path, flags: int = 0, options: str = "") -> None:
    """Mount `source`, which is a path to bind or move, or the name of a file system."""
    name = os.fsencode(source)
    _call("mount", name, bytes(target), name, flags, options.encode(), about=f"mount {source}")


def make_read_only(target: Path) -> None:
    """Make the mount read-only, and all mounts below it."""
    change = struct.pack("4Q", _READ_ONLY, 0, 0, 0)
    arguments = (_AT_CWD, bytes(target), _AT_RECURSIVE, change, len(change))
    _call("syscall", _MOUNT_SETATTR, *arguments, about="mount_setattr")


def drop_capabilities() -> None:
    _call("capset", struct.pack("Ii", _CAPABILITIES_VERSION, 0), bytes(24))


def adopt_orphans() -> None:
    _call("prctl", _CHILD_SUBREAPER, 1, 0, 0, 0)


def signal_at_parents_death(number: int) -> None:
    _call("prctl", _SIGNAL_AT_PARENTS_DEATH, number, 0, 0, 0)


def refuse(*, changeable: Iterable[str], overwritable: Iterable[str], tcp: bool) -> None:
    """Refuse this process and all that it starts any write outside these folders, and `tcp`."""
    handled = struct.pack("2Q", _CHANGE, _BIND_AND_CONNECT_TCP if tcp else 0)
    ruleset = _call("syscall", _CREATE_RULESET, handled, len(handled), 0, about="Landlock")
    for folders, rights in ((changeable, _CHANGE), (overwritable, _OVERWRITE)):
        for folder in filter(os.path.isdir, folders):
            descriptor = os.open(folder, os.O_PATH)
            rule = struct.pack("=Qi", rights, descriptor)
            _call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, rule, 0, about=folder)
            os.close(descriptor)
    _call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call("syscall", _RESTRICT_SELF, ruleset, 0, about="Landlock")
    os.close(ruleset)
