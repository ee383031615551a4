"""Put the parameters in a list.

The gradients come back in the same order. This still needs `trace_autograd_ops`.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True
torch.manual_seed(0)
model = torch.nn.Linear(3, 1)


@torch.compile(backend="eager")
def gradients(x):
    return torch.autograd.grad(model(x).sum(), list(model.parameters()))


result = gradients(torch.ones(3))
