# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Making a `torch.nn.Parameter` from a tensor subclass computed in the graph.

With `graph_break_on_nn_param_ctor` off, Dynamo allocates an empty parameter before the graph and
fills it from inside. That placeholder is a plain tensor, so it cannot stand for a subclass.
"""

import torch

torch._dynamo.config.graph_break_on_nn_param_ctor = False


class Tagged(torch.Tensor):
    pass


@torch.compile(backend="eager")
def scale(x, initial):
    weight = torch.nn.Parameter(initial * 2)
    return x * weight


result = scale(torch.ones(3), torch.ones(3).as_subclass(Tagged))
