# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# changes = """A hint whose `__eq__` gives `NotImplemented`, which counted as true, now takes the
# other branch."""
# ///
"""Use the operator.

`==` also tries the other operand where `__eq__` would return `NotImplemented`.
"""

import typing

import torch


@torch.compile(backend="eager")
def scale(x, hint):
    return x * 2 if hint == typing.List[int] else x + 2


result = scale(torch.ones(3), typing.List[int])
