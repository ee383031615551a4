"""Define the special method with `def`, and call the inherited one by name.

It costs one more line, and now follows a subclass that overrides `children`.
"""

import torch
from torch import nn


class UndoStack(nn.Module):
    def __init__(self):
        super().__init__()
        self.newest = nn.Tanh()
        self.oldest = nn.ReLU()

    def __reversed__(self):
        return self.children()


stack = UndoStack()


@torch.compile(backend="eager")
def unwind(x):
    for layer in reversed(stack):
        x = layer(x)
    return x


result = unwind(torch.ones(3))
