# /// script
# [tool.regtool]
# changes = "An object with neither a length nor a hint always counts as 8."
# ///
"""Pass a constant default.

The default matters only for an object that has neither a length nor a hint.
"""

import operator

import torch


@torch.compile(backend="eager")
def average(x, batches):
    return x / operator.length_hint(batches, 8)


result = average(torch.ones(3), [1, 2])
