"""Build the module once, outside the compiled function.

Every call now shares it, along with any state that it keeps.
"""

import torch

relu = torch.nn.ReLU()


@torch._dynamo.nonstrict_trace
def apply(layer, x):
    return layer(x)


@torch.compile(backend="eager")
def activate(x):
    return apply(relu, x)


result = activate(torch.tensor([-1.0, 2.0]))
