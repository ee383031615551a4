# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# example-of = ["call:Parameter !origin:torch"]
# ///
"""Creating an `nn.Parameter` on the first forward call.

A parameter is a leaf of autograd that outlives the call, and a graph can only return computed
tensors. It is a risk in eager too: an optimizer that was built before the first call never sees
the parameter.
"""

import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self):
        super().__init__()
        self.gain = None

    def forward(self, x):
        if self.gain is None:
            self.gain = nn.Parameter(torch.ones(x.shape[-1]))
        return x * self.gain


model = torch.compile(Scale(), backend="eager")
result = model(torch.arange(3.0))
