# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Passing `model.parameters()` straight to `autograd.grad`.

With `trace_autograd_ops` on, Dynamo inspects the tensors in `inputs` before it records the call.
It can look into a list or a tuple, but not into a generator, although eager accepts one.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True
torch.manual_seed(0)
model = torch.nn.Linear(3, 1)


@torch.compile(backend="eager")
def gradients(x):
    return torch.autograd.grad(model(x).sum(), model.parameters())


result = gradients(torch.ones(3))
