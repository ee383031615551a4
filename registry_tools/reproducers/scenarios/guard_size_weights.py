# /// script
# [tool.regtool]
# compiles = 3
# example-of = ["changed:size changed:parameter"]
# mended-by = "force_parameter_static_shapes"
# ///
"""One compiled function for weights of several shapes.

Dynamo keeps the shapes of parameters fixed, so each layer compiles it again.
"""

import torch


@torch.compile(backend="eager")
def decayed(weight):
    return weight * 0.9


result = [decayed(torch.nn.Parameter(torch.ones(width))) for width in (4, 8, 16)]
