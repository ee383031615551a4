# /// script
# [tool.regtool]
# changes = "Nothing is exported, so there is no graph to save."
# ///
"""Use `torch.compile`, which accepts tensors as defaults.

You get a callable for this process, not a graph that can be saved.
"""

import torch

ZERO_BIAS = torch.zeros(3)


def shift(x, bias=ZERO_BIAS):
    return x + bias


inputs = (torch.ones(3),)
compiled = torch.compile(shift, backend="eager")
result = compiled(*inputs)
