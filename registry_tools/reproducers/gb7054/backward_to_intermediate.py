# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Naming an intermediate tensor in `backward(inputs=...)`.

With `trace_autograd_ops` on, Dynamo rewrites `backward` as `autograd.grad` followed by an update
of each input's `.grad`. It can make that update only on a leaf; eager allows both.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def sensitivity(x):
    hidden = x * 2
    hidden.square().sum().backward(inputs=[hidden])
    return hidden.grad


result = sensitivity(torch.ones(3, requires_grad=True))
