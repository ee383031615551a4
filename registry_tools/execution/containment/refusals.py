"""Tells from a program's last error which write was refused."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

_UNNAMED = "a file that the error does not name"
_QUOTED = re.compile(r"""(?<!\w)['"\u2018](.+?)['"\u2019](?!\w)""")
# torch.save gives either the file or the cause, and SQLite neither.
_TORCH_SAVE = re.compile(r"File (.+) cannot be opened")
_SQLITE = "attempt to write a readonly database"


def refused_in(error_line: str, numbers: Iterable[int]) -> list[str]:
    """`numbers` are the errors with which the layer refuses."""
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
    """Outside the layer. If not, the failure is the program's own."""
    return os.access(path if os.path.exists(path) else os.path.dirname(path), os.W_OK)


def is_bytecode(path: Path) -> bool:
    prefix = os.environ.get("PYTHONPYCACHEPREFIX")
    return "__pycache__" in path.parts or bool(
        prefix and path.is_relative_to(Path(prefix).resolve())
    )
