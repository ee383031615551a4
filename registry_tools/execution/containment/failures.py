"""Tells from a program's errors that it was refused a write, or that it lacked the network."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

_UNNAMED = "a file that the error does not name"
_QUOTED = re.compile(r"""(?<!\w)['"\u2018](.+?)['"\u2019](?!\w)""")
# torch.save gives either the file or the cause, and SQLite neither.
_TORCH_SAVE = re.compile(r"File (.+) cannot be opened")
_SQLITE = "attempt to write a readonly database"
_TAIL_LINES = 80  # torchrun's summary, and the traceback of the rank above it
_NETWORK_FAILURE = re.compile(
    r"Network is unreachable|No route to host|Connection refused|failure in name resolution"
    r"|Name or service not known|No address associated with hostname|Could not resolve host"
    r"|[Cc]ould(n't| not) (connect to|reach) |Failed to (connect|establish a new connection)"
    r"|<urlopen error \[Errno (?!2\])|\b(Connect|Connection|DistNetwork|LocalEntryNotFound)Error\b"
    r"|\bOfflineModeIsEnabled\b"
    # Landlock refuses a socket with the words that it has for a file.
    r"|(connect|connection|bind|create_server)\b.*\n(.*[~^]\n)?PermissionError: .*denied(?!:)"
)


def looks_like_network_failure(error_text: str) -> bool:
    return bool(_NETWORK_FAILURE.search("\n".join(error_text.splitlines()[-_TAIL_LINES:])))


def refused_in(error_line: str, numbers: Iterable[int]) -> list[str]:
    """Return the paths that the error names, if it has one of the layer's error `numbers`."""
    if named := _TORCH_SAVE.search(error_line):
        paths = [named[1]]
    elif _SQLITE in error_line or any(os.strerror(number) in error_line for number in numbers):
        paths = _QUOTED.findall(error_line)
        if not paths:
            return [_UNNAMED]
    else:
        return []
    return [path for path in map(os.path.realpath, paths) if could_write(path)]


def could_write(path: str) -> bool:
    """Return whether the write would work outside the layer. If not, the layer is not at fault."""
    return os.access(path if os.path.exists(path) else os.path.dirname(path), os.W_OK)


def is_bytecode(path: Path) -> bool:
    prefix = os.environ.get("PYTHONPYCACHEPREFIX")
    return "__pycache__" in path.parts or bool(
        prefix and path.is_relative_to(Path(prefix).resolve())
    )
