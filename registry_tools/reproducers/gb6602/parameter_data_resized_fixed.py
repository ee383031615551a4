"""Resize the parameter before the compiled call.

A parameter's shape is treated as fixed, so each new size compiles the function again.
"""

import torch

weight = torch.nn.Parameter(torch.ones(4))


@torch.compile(backend="eager")
def apply_weight(x):
    return x * weight


weight.data = weight.data[:3].clone()
result = apply_weight(torch.ones(3))
