"""Pass the dictionary's values as a list.

`autograd.grad` sums the gradients of all the losses in the list.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def gradient(weight):
    penalties = {weight: weight.square().sum()}
    return torch.autograd.grad(list(penalties.values()), [weight])[0]


result = gradient(torch.ones(3, requires_grad=True))
