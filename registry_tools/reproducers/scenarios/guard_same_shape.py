# /// script
# [tool.regtool]
# outcome = "compiled"
# compiles = 1
# ///
"""Calling again with new values of the same shape.

Guards check a tensor's shape, strides, dtype and device, but never its values. The second call
passes them all and reuses the first graph.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


double(torch.ones(3))
result = double(torch.zeros(3))
