# /// script
# dependencies = ["torch<2.14"]
# ///
"""Calling `str()` on an object whose `__str__` is written in C.

Dynamo evaluates `str()` by tracing the bytecode of `__str__`. A `Decimal` has none, because the
method belongs to a C extension.
"""

from decimal import Decimal

import torch


@torch.compile(backend="eager")
def label(x, threshold):
    return {str(threshold): x.relu()}


result = label(torch.ones(3), Decimal("0.5"))
