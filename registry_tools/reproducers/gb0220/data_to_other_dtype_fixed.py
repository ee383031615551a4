"""Cast the tensor before the compiled call.

The cast runs eagerly. If nothing else needs the new dtype, use `weight.double()` as a local value
instead.
"""

import torch

weight = torch.ones(3)
weight.data = weight.data.double()


@torch.compile(backend="eager")
def project(x):
    return x * weight


result = project(torch.ones(3))
