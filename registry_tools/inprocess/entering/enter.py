"""Follows the orders in a layer's folder: starts a keeper, and diverts or refuses writes."""

import json
import os
import signal
import sys
from pathlib import Path

from . import keeper, linux, namespace


def contain(folder: Path, command: list[str]) -> None:
    """Return in a contained child of this process, which must have one thread.

    This process stays behind as the run's keeper: send it SIGTERM, not SIGKILL, to end the run.
    If the layer cannot be entered, both exit, and the file `failure` has the cause.
    """
    orders = json.loads((folder / "orders.json").read_bytes())
    with open(folder / "failure", "a", errors="backslashreplace") as failure:
        try:
            keeper.fork_under_keeper(folder / "unfinished")
            if "divert" in orders:
                namespace.enter(folder, command, **orders["divert"])
            elif "refuse" in orders:
                linux.refuse(**orders["refuse"])
        except OSError as error:
            print(f"{error.filename}: {error.strerror}", end="", file=failure, flush=True)
            os._exit(125)


def variables_in(file: int | str = "/proc/self/environ") -> dict[bytes, bytes]:
    """Return the environment with which a process was started."""
    with open(file, "rb") as opened:
        entries = opened.read().split(b"\0")
    return dict(each.split(b"=", 1) for each in entries if each.find(b"=") > 0)


def run(folder: str, command: list[str]) -> int:
    """Become the contained command, or return the status that a shell gives if it cannot start."""
    # Python may set LC_CTYPE, and ignores two signals. The command must inherit neither. Only that
    # variable is read from /proc, where glibc has cut GLIBC_TUNABLES into pieces.
    environment = {name: value for name, value in os.environb.items() if name != b"LC_CTYPE"}
    if (locale := variables_in().get(b"LC_CTYPE")) is not None:
        environment[b"LC_CTYPE"] = locale
    contain(Path(folder), command)
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvpe(command[0], command, environment)
    except OSError as error:
        print(f"{command[0]}: {error.strerror}", file=sys.stderr)
        return 127 if isinstance(error, FileNotFoundError) else 126
