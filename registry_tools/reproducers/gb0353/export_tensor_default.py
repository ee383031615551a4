# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Exporting a function that relies on a tensor as a default argument.

The private `torch._dynamo.export` matches each input of the graph to an example argument. A tensor
that came from a default is an input with no match. Called directly, the function works.
"""

import torch

ZERO_BIAS = torch.zeros(3)


def shift(x, bias=ZERO_BIAS):
    return x + bias


inputs = (torch.ones(3),)
exported = torch._dynamo.export(shift)(*inputs).graph_module
result = exported(*inputs)
