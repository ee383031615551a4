"""Starting a new reproducer."""

import re
from pathlib import Path

from registry_tools.support.errors import RegtoolError
from registry_tools.support.writing import write_atomically

_STARTER = '''\
"""What the user did, in a few words.

Why Dynamo cannot trace it: something that the error message does not say.
"""

import torch


@torch.compile(backend="eager")
def step(x):
    return x + 1


result = step(torch.ones(3))
'''


def start_reproducer(root: Path, gb_id: str, name: str) -> Path:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name) or name.endswith("_fixed"):
        raise RegtoolError(f"--name {name}: use letters, digits and _, and do not end in _fixed.")
    path = root / gb_id.lower() / f"{name}.py"
    if path.exists():
        raise RegtoolError(f"{path} exists. Edit it, or name another cause with --name.")
    write_atomically(path, _STARTER.encode())
    return path
