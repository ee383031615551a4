# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Calling a higher-order operator of your own.

Dynamo looks up each `HigherOrderOperator` by name in a fixed table, and has no way to trace the
function given to any other, unless it derives from `BaseHOP`. Both classes are private API. The
code runs in eager.
"""

import torch
from torch._ops import HigherOrderOperator


class ApplyTwice(HigherOrderOperator):
    def __call__(self, layer, x):
        return layer(layer(x))


apply_twice = ApplyTwice("apply_twice")


@torch.compile(backend="eager")
def refine(x):
    return apply_twice(torch.sin, x) + 1


result = refine(torch.ones(3))
