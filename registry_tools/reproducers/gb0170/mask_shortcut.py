# /// script
# [tool.regtool]
# example-of = ["shape:drops-mask call:all|any", "shape:drops-mask fed:all|any"]
# ///
"""Dropping a mask when it hides nothing.

Attention code tests whether there is any padding, to take a faster path without a mask. The test
reads the mask's values.
"""

import torch


@torch.compile(backend="eager")
def attend(scores, keep):
    if keep.all():
        keep = None
    if keep is not None:
        scores = scores.masked_fill(~keep, -torch.inf)
    return scores.softmax(-1)


x = torch.arange(3.0, requires_grad=True)
y = attend(x, torch.tensor([True, True, True]))
result = y, torch.autograd.grad(y[0], x)
