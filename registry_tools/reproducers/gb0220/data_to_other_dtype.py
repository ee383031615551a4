# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Changing a tensor's dtype by assigning to `.data`.

The graph's input has one dtype from start to end, so Dynamo cannot record a swap that changes it.
Mixed-precision code does this to cast weights in place.
"""

import torch

weight = torch.ones(3)


@torch.compile(backend="eager")
def project(x):
    weight.data = weight.data.double()
    return x * weight


result = project(torch.ones(3))
