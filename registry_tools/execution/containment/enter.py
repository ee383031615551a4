"""`python -I -S enter.py FOLDER COMMAND...` runs the command contained, and ends as it does.

FOLDER has the orders. This runs before every trial, so it and what it imports keep to the standard
library.
"""

import json
import os
import signal
import sys
from pathlib import Path


def contain(folder: Path, command: list[str]) -> bool:
    """Return in a contained child of this process, which must have one thread.

    This process stays behind as the run's keeper: send it SIGTERM, not SIGKILL, to end the run.
    After False the caller must exit, and the layer reports the cause.
    """
    from registry_tools.execution.containment import keeper, linux, namespace

    orders = json.loads((folder / "orders.json").read_bytes())
    with open(folder / "failure", "a", errors="backslashreplace") as failure:
        try:
            keeper.fork_under_keeper(folder / "unfinished")
            if "divert" in orders:
                namespace.enter(folder, command, **orders["divert"])
            elif "refuse" in orders:
                linux.refuse(**orders["refuse"])
        except OSError as error:
            failure.write(f"{error.filename}: {error.strerror}")
            return False
    return True


def _main(folder: Path, command: list[str]) -> int:
    # Python changes its locale variables and ignores two signals. The command must inherit neither.
    entries = Path("/proc/self/environ").read_bytes().split(b"\0")
    environment = dict(each.split(b"=", 1) for each in entries if each.find(b"=") > 0)
    if not contain(folder, command):
        return 125
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvpe(command[0], command, environment)
    except OSError as error:
        print(f"{command[0]}: {error.strerror}", file=sys.stderr)
        return 127 if isinstance(error, FileNotFoundError) else 126


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[3]))
    sys.exit(_main(Path(sys.argv[1]), sys.argv[2:]))
