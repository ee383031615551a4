"""Register the hook outside the compiled function.

This works for inputs and parameters. A tensor made inside the function is out of the caller's
reach.
"""

import torch


@torch.compile(backend="eager")
def loss(weight):
    return weight.square().sum()


weight = torch.ones(3, requires_grad=True)
handle = weight.register_hook(lambda grad: grad * 2)
loss(weight).backward()
handle.remove()
result = weight.grad
