# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Constructing an object whose `__init__` makes a `torch.nn.Parameter`.

Turning `graph_break_on_nn_param_ctor` off lets Dynamo trace a new parameter, but not while it is
inside a class's constructor. So building a layer in a compiled function still breaks.
"""

import torch

torch._dynamo.config.graph_break_on_nn_param_ctor = False


class Scale(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.full((3,), 2.0))

    def forward(self, x):
        return x * self.weight


@torch.compile(backend="eager")
def predict(x):
    layer = Scale()
    return layer(x)


result = predict(torch.ones(3))
