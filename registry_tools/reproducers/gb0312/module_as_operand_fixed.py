"""Let the branch capture the module.

Dynamo traces into it, and passes any parameters that it uses to the branch as inputs.
"""

import torch


@torch.compile(backend="eager")
def activate(x, layer):
    return torch.cond(x.sum() > 0, lambda x: layer(x), lambda x: -x, (x,))


result = activate(torch.ones(3), torch.nn.Tanh())
