# /// script
# [tool.regtool]
# compiles = 2
# ///
"""Let parameters have dynamic shapes.

The setting acts on the whole program, and a matrix product of unknown size may be slower.
"""

import torch

torch._dynamo.config.force_parameter_static_shapes = False


@torch.compile(backend="eager")
def decayed(weight):
    return weight * 0.9


result = [decayed(torch.nn.Parameter(torch.ones(width))) for width in (4, 8, 16)]
