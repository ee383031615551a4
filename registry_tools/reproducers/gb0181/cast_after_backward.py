"""Passing a parameter whose gradient has another dtype.

The fake copy that Dynamo makes of an input includes its `.grad`, and the two must have one dtype.
Casting through `.data`, as mixed-precision code does, leaves the old gradient behind.
"""

import torch


@torch.compile(backend="eager")
def decay(weight):
    return weight * 0.5


weight = torch.nn.Parameter(torch.ones(3))
weight.grad = torch.ones(3)
weight.data = weight.data.bfloat16()
result = decay(weight)
