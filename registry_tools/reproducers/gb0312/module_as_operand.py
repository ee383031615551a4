# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Passing a module to `torch.cond` as an operand.

Operands become inputs of the two branch graphs, and a module cannot be one. The call fails in eager
too, where only tensors are accepted.
"""

import torch


@torch.compile(backend="eager")
def activate(x, layer):
    return torch.cond(x.sum() > 0, lambda x, layer: layer(x), lambda x, layer: -x, (x, layer))


result = activate(torch.ones(3), torch.nn.Tanh())
