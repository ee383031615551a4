# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Making a `torch.nn.Parameter` whose shape is dynamic.

With `graph_break_on_nn_param_ctor` off, Dynamo allocates the parameter before the graph runs, from
a shape fixed at compile time. Under `dynamic=True` this one's shape is symbolic.
"""

import torch

torch._dynamo.config.graph_break_on_nn_param_ctor = False


@torch.compile(backend="eager", dynamic=True)
def scale(x):
    weight = torch.nn.Parameter(torch.full_like(x, 2.0))
    return x * weight


result = scale(torch.ones(3))
