# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Registering a post-accumulate hook on a leaf made inside the function.

Such a hook runs after `.grad` has been written. A tensor that exists only inside the graph has no
such step for Dynamo to attach it to, unless compiled autograd is on.
"""

import torch


def clip(leaf):
    leaf.grad.clamp_(max=1.0)


@torch.compile(backend="eager")
def score(x):
    probe = x.detach().requires_grad_()
    probe.register_post_accumulate_grad_hook(clip)
    return probe, probe.square().sum()


probe, loss = score(torch.ones(3))
loss.backward()
result = probe.grad
