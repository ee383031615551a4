# /// script
# [tool.regtool]
# changes = "The gradient becomes `bfloat16` too, and loses precision."
# ///
"""Cast the gradient along with the parameter.

The gradient loses precision. To keep it in `float32`, store it somewhere other than `.grad`.
"""

import torch


@torch.compile(backend="eager")
def decay(weight):
    return weight * 0.5


weight = torch.nn.Parameter(torch.ones(3))
weight.grad = torch.ones(3)
weight.data = weight.data.bfloat16()
weight.grad.data = weight.grad.data.bfloat16()
result = decay(weight)
