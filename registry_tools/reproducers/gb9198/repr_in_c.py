# /// script
# dependencies = ["torch>=2.11,<2.13"]
# ///
"""Calling `repr` on an object whose `__repr__` is written in C.

There is no Python code to trace, and Dynamo does not call it ahead of time either. `Decimal` and
most other types from extension modules are like this.
"""

from decimal import Decimal

import torch


@torch.compile(backend="eager")
def labelled_mean(x, rate):
    return {repr(rate): x.mean()}


result = labelled_mean(torch.ones(3), Decimal("0.75"))
