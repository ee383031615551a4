# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Adding two objects whose `__add__` is written in C.

Dynamo traces an operator on an ordinary object by stepping into its special method. For
`timedelta` that is C code, and Dynamo has no built-in account of it as it has for `list` or `int`.
"""

from datetime import timedelta

import torch


@torch.compile(backend="eager")
def distance(speed, first, second):
    return speed * (first + second).seconds


result = distance(torch.ones(3), timedelta(seconds=2), timedelta(seconds=3))
