"""Dequantize before the call.

The conversion runs uncompiled, and the function receives a float tensor four times the size.
"""

import torch


@torch.compile(backend="eager")
def activate(weights):
    return weights.relu()


weights = torch.quantize_per_tensor(torch.tensor([-1.0, 2.0]), 0.1, 0, torch.qint8)
result = activate(weights.dequantize())
