"""Register the hook on the tensor, outside the compiled function.

A tensor hook sees one gradient, not the module's inputs and outputs together, and the tensor must
be an input or an output of the compiled function.
"""

import torch

gradients = []
layer = torch.nn.Tanh()


@torch.compile(backend="eager")
def loss(x):
    return layer(x).sum()


x = torch.ones(3, requires_grad=True)
x.register_hook(gradients.append)
loss(x).backward()
result = gradients
