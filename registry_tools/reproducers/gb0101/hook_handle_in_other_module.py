"""Calling a helper from another module that keeps a hook handle in a global.

While tracing, the handle from `register_hook` is a placeholder, and Dynamo refuses to assign it to
a global of the helper's module. The `exec` stands in for a second file.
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
    hooks.double_gradient(weight)
    return weight.square().sum()


weight = torch.ones(3, requires_grad=True)
loss(weight).backward()
result = weight.grad
