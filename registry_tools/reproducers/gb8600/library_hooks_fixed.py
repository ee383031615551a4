"""Call the model once before you compile it.

The hooks are then in place. Use the same options as later, and `eval()` if a call would update
statistics or use up random numbers.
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
model(x)
result = torch.compile(model, backend="eager")(x)
