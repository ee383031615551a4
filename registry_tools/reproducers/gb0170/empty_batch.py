# /// script
# [tool.regtool]
# example-of = [
#   "shape:gives-zero call:any|sum|count_nonzero shape:if",
#   "shape:gives-zero fed:any|sum|count_nonzero shape:if",
# ]
# ///
"""Returning zero when a batch has no valid element.

The test guards a division by the number of valid elements, and it needs that number's value.
"""

import torch


@torch.compile(backend="eager")
def mean_loss(losses, valid):
    if valid.sum() == 0:
        return losses.sum() * 0
    return (losses * valid).sum() / valid.sum()


x = torch.tensor([0.5, 1.5], requires_grad=True)
y = [mean_loss(x, torch.tensor(valid)) for valid in ([True, False], [False, False])]
result = y, torch.autograd.grad(sum(y), x)
