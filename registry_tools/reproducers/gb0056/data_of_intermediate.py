# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Assigning to `.data` of a tensor computed in the same function.

Dynamo supports swapping `.data` only on tensors that come from outside. The idiom is common in
quantization code, to change values without autograd seeing it.
"""

import torch


@torch.compile(backend="eager")
def quantize(x):
    y = x * 4
    y.data = y.round()
    return y


result = quantize(torch.tensor([0.3, 0.6]))
