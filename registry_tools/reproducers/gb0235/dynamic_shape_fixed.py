"""Compile with static shapes.

Each new shape compiles again, up to the recompile limit. Where shapes vary a lot, make the
parameter outside and pass it in.
"""

import torch

torch._dynamo.config.graph_break_on_nn_param_ctor = False


@torch.compile(backend="eager", dynamic=False)
def scale(x):
    weight = torch.nn.Parameter(torch.full_like(x, 2.0))
    return x * weight


result = scale(torch.ones(3))
