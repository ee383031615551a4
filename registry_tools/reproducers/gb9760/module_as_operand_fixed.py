"""Let the branch capture the module, and use the `switch` function.

Dynamo traces into the module, and passes any parameters that it uses to the branch as inputs.
"""

import torch
from torch._higher_order_ops import switch


@torch.compile(backend="eager")
def activate(index, x, layer):
    branches = [lambda x: -x, lambda x: layer(x)]
    return switch(index, branches, (x,))


result = activate(torch.tensor(1), torch.ones(3), torch.nn.Tanh())
