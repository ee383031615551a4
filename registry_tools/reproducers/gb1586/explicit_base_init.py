# /// script
# requires-python = "<3.14"
# dependencies = ["torch>=2.16"]
# ///
"""Calling `__init__` through a built-in base class.

Dynamo models a call such as `Exception.__init__(self)` only when `self` is exactly that built-in
type. Older code often uses this spelling in place of `super()`.
"""

import torch


class TooLongError(Exception):
    def __init__(self, limit):
        Exception.__init__(self, "too long")
        self.limit = limit


@torch.compile(backend="eager")
def truncate(x):
    try:
        if len(x) > 2:
            raise TooLongError(2)
    except TooLongError as error:
        x = x[: error.limit]
    return x * 2


result = truncate(torch.ones(3))
