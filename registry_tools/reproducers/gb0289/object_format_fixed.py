# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = "A class's own `__format__` is now used."
# ///
"""Use the built-in `format`.

Unlike the explicit call, it respects a class's own `__format__`.
"""

import typing

import torch


@torch.compile(backend="eager")
def double(x, hint):
    return x * 2, format(hint)


result = double(torch.ones(3), typing.List[int])
