# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# contrived = true
# ///
"""Choosing a parameter's `requires_grad` from a dynamic size.

Dynamo builds the parameter before the graph runs, so it needs a plain `True` or `False`. Under
`dynamic=True` a comparison of sizes is a symbolic boolean.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def scale(x, weight):
    trainable = x.shape[0] > 4
    return x * torch.nn.Parameter(weight, requires_grad=trainable)


result = scale(torch.ones(8, 3), torch.ones(3))
