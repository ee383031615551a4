"""Make the leaf outside, and pass it in.

The operations that produce the leaf now run before the compiled function; compile them separately
if they are costly.
"""

import torch


@torch.compile(backend="eager")
def score(probe):
    return probe.square().sum()


probe = (torch.ones(3) * 2).requires_grad_()
loss = score(probe)
loss.backward()
result = probe.grad
