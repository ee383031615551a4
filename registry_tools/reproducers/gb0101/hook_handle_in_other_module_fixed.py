"""Call the helper outside the compiled function.

This works for inputs and parameters. A tensor made inside the function is out of the caller's
reach.
"""

import sys
import types

import torch

SOURCE = """
def double_gradient(tensor):
    global handle
    handle = tensor.register_hook(lambda grad: grad * 2)
"""
hooks = sys.modules["hooks"] = types.ModuleType("hooks")
exec(SOURCE, vars(hooks))


@torch.compile(backend="eager")
def loss(weight):
    return weight.square().sum()


weight = torch.ones(3, requires_grad=True)
hooks.double_gradient(weight)
loss(weight).backward()
result = weight.grad
