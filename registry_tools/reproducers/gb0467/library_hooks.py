# /// script
# dependencies = ["torch>=2.13,<2.16"]
# [tool.regtool]
# example-of = ["named:RemovableHandle"]
# ///
"""Compiling a model that registers a hook in `forward`.

Models of `transformers` that return hidden states install their hooks at the first call that needs
them.
"""

import torch
from torch import nn


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 4)
        self.has_hooks = False

    def forward(self, x):
        if not self.has_hooks:
            self.layer.register_forward_hook(lambda layer, inputs, output: None)
            self.has_hooks = True
        return self.layer(x).relu()


model, x = Model(), torch.ones(4)
result = torch.compile(model, backend="eager")(x)
