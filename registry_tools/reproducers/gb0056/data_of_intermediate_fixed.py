"""Copy into the tensor under `torch.no_grad()`.

The shape must stay the same, and autograd now notices the write: `backward()` raises if an earlier
operation saved this tensor.
"""

import torch


@torch.compile(backend="eager")
def quantize(x):
    y = x * 4
    with torch.no_grad():
        y.copy_(y.round())
    return y


result = quantize(torch.tensor([0.3, 0.6]))
