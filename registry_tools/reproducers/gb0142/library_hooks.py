# /// script
# [tool.regtool]
# example-of = ["origin:library named:lock word:*hook*"]
# ///
"""Compiling a model that takes a lock to install hooks.

Models of `transformers` that return hidden states install their hooks at the first call that needs
them.
"""

import threading

import torch
from torch import nn

lock = threading.Lock()


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 4)
        self.has_hooks = False

    def forward(self, x):
        if not self.has_hooks:
            with lock:
                self.layer.register_forward_hook(lambda layer, inputs, output: None)
            self.has_hooks = True
        return self.layer(x).relu()


model, x = Model(), torch.ones(4)
result = torch.compile(model, backend="eager")(x)
