# /// script
# dependencies = ["torch>=2.12"]
# [tool.regtool]
# contrived = true
# ///
"""Passing a dictionary view to functorch's private `_autograd_grad`.

Dynamo looks through this helper's arguments for tensors that have lost their autograd history, and
knows only tensors, lists and tuples. `torch.func.grad` and `torch.func.vjp` flatten their
arguments before they call it.
"""

import torch
from torch._functorch.eager_transforms import _autograd_grad


@torch.compile(backend="eager")
def gradients(params):
    loss = params["weight"].square().sum()
    return _autograd_grad([loss], params.values(), create_graph=False)


result = gradients({"weight": torch.ones(3, requires_grad=True)})
