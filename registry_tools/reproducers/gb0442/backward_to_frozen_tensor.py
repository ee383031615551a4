# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Giving `backward(inputs=...)` only tensors that need no gradient.

With `trace_autograd_ops` on, Dynamo drops the inputs that do not require a gradient, and here none
is left. A frozen parameter in the list is an error in eager too.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True
weight = torch.ones(3)


@torch.compile(backend="eager")
def accumulate(x):
    (x * weight).sum().backward(inputs=[weight])


accumulate(torch.ones(3, requires_grad=True))
result = weight.grad
