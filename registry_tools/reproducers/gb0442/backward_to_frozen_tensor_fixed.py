# /// script
# [tool.regtool]
# changes = "`weight` now requires a gradient."
# ///
"""Make the listed tensor require a gradient.

If it is meant to stay frozen, list the tensors that are being trained instead.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True
weight = torch.ones(3, requires_grad=True)


@torch.compile(backend="eager")
def accumulate(x):
    (x * weight).sum().backward(inputs=[weight])


accumulate(torch.ones(3, requires_grad=True))
result = weight.grad
