# /// script
# [tool.regtool]
# example-of = ["shape:number-tested shape:chooses !shape:divides|number-sized|number-sliced"]
# ///
"""Reading a number out of a tensor, to choose between two results.

`capture_scalar_outputs` does not help here: the break moves to the comparison.
"""

import torch


@torch.compile(backend="eager")
def shrink(x):
    if x.abs().max().item() > 1:
        x = x * 0.5
    return x + 1


x = torch.arange(3.0, requires_grad=True)
y = shrink(x)
result = y, torch.autograd.grad(y.sum(), x)
