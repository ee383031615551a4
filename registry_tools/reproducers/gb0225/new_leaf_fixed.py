"""Create the tensor outside, and pass it in.

It gets its gradient like any other input. The caller now has to know its shape.
"""

import torch


@torch.compile(backend="eager")
def perturb(x, offset):
    return (x + offset).sin()


offset = torch.zeros(3, requires_grad=True)
output = perturb(torch.ones(3), offset)
output.sum().backward()
result = offset.grad
