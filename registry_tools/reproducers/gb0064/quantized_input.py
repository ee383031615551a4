"""Passing a quantized tensor to a compiled function.

Dynamo traces with a fake copy of each input, and a tensor of a quantized dtype such as `qint8` has
no fake form. The same code runs in eager.
"""

import torch


@torch.compile(backend="eager")
def activate(weights):
    return weights.dequantize().relu()


weights = torch.quantize_per_tensor(torch.tensor([-1.0, 2.0]), 0.1, 0, torch.qint8)
result = activate(weights)
