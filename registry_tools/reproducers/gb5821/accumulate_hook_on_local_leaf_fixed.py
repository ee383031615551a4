# /// script
# [tool.regtool]
# changes = "The caller's tensor is now the leaf, so it requires a gradient and gets a `.grad`."
# ///
"""Make the leaf and register its hook outside.

The hook then runs as ordinary Python during `backward`, and is not compiled.
"""

import torch


def clip(leaf):
    leaf.grad.clamp_(max=1.0)


@torch.compile(backend="eager")
def score(probe):
    return probe.square().sum()


probe = torch.ones(3).requires_grad_()
probe.register_post_accumulate_grad_hook(clip)
loss = score(probe)
loss.backward()
result = probe.grad
