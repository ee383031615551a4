"""Calling a module that has a full backward hook.

The hook has to run as Python in the middle of the backward pass, which Dynamo can arrange only
under compiled autograd. Gradient-monitoring tools often add such hooks.
"""

import torch

gradients = []
layer = torch.nn.Tanh()
layer.register_full_backward_hook(lambda module, grad_in, grad_out: gradients.append(grad_in[0]))


@torch.compile(backend="eager")
def loss(x):
    return layer(x).sum()


x = torch.ones(3, requires_grad=True)
loss(x).backward()
result = gradients
