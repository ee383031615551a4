"""Saving the handle from `register_hook` in a global.

Dynamo registers the hook only after the graph has run, so while tracing the handle is a
placeholder. It refuses to assign that placeholder to a global.
"""

import torch

handle = None


@torch.compile(backend="eager")
def loss(weight):
    global handle
    handle = weight.register_hook(lambda grad: grad * 2)
    return weight.square().sum()


weight = torch.ones(3, requires_grad=True)
loss(weight).backward()
handle.remove()
result = weight.grad
