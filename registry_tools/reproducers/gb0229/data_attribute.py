# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Making a `torch.nn.Parameter` from an input's `.data`.

For a tensor that it can reach from the inputs, Dynamo makes the parameter in Python before the
graph runs. `.data` looks like such a tensor, but is computed inside the graph.
"""

import torch


@torch.compile(backend="eager")
def scale(x, initial):
    weight = torch.nn.Parameter(initial.data)
    return x * weight


result = scale(torch.ones(3), torch.full((3,), 2.0))
