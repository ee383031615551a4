"""Turn off `force_parameter_static_shapes`.

The results are the same. The setting is global, and kernels for a dynamic size may be slower.
"""

import torch
from torch import nn

torch._dynamo.config.force_parameter_static_shapes = False


@torch.compile(backend="eager", dynamic=True, fullgraph=True)
def norm(weight):
    return weight.square().sum()


result = [norm(nn.Parameter(torch.ones(size))) for size in range(2, 14)]
