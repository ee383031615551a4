# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Reusing a method of `nn.Module` as a special method.

Dynamo inlines `module.children()` when it is called by name. `reversed` reaches the same function
by another route, on which Dynamo refuses the methods that `nn.Module` itself defines.
"""

import torch
from torch import nn


class UndoStack(nn.Module):
    def __init__(self):
        super().__init__()
        self.newest = nn.Tanh()
        self.oldest = nn.ReLU()

    __reversed__ = nn.Module.children


stack = UndoStack()


@torch.compile(backend="eager")
def unwind(x):
    for layer in reversed(stack):
        x = layer(x)
    return x


result = unwind(torch.ones(3))
