# /// script
# [tool.regtool]
# changes = "A mask of the wrong shape is an error even where nothing in it is true."
# ///
"""Drop the branch, and keep the count above zero.

An empty batch then gives 0 divided by 1. It is safe where the rest gives zero for an empty batch,
and is finite on the elements that are not valid. If you also skipped the optimizer's step, keep
that test in the caller.
"""

import torch


@torch.compile(backend="eager")
def mean_loss(losses, valid):
    return (losses * valid).sum() / valid.sum().clamp(min=1)


x = torch.tensor([0.5, 1.5], requires_grad=True)
y = [mean_loss(x, torch.tensor(valid)) for valid in ([True, False], [False, False])]
result = y, torch.autograd.grad(sum(y), x)
