# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Returning a tensor on which the function called `requires_grad_`.

A compiled graph connects its outputs' gradients to its inputs, so a leaf made inside it would be
lost to a later `backward`. Dynamo notices at the return, starts again and breaks at the
`requires_grad_` call.
"""

import torch


@torch.compile(backend="eager")
def score(x):
    probe = (x * 2).requires_grad_()
    return probe, probe.square().sum()


probe, loss = score(torch.ones(3))
loss.backward()
result = probe.grad
