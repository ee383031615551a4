# /// script
# [tool.regtool]
# changes = "With no positive score the result is a tensor, where it was the number 0."
# ///
"""Remove the break inside the comprehension: mask the terms instead of filtering them.

The terms that were left out are now computed, and count as zero.
"""

import torch


@torch.compile(backend="eager")
def weigh_by_position(x):
    scores = x.tanh()
    terms = torch.arange(len(scores)) * scores
    return torch.where(scores > 0, terms, 0).sum()


x = torch.tensor([1.0, -2.0, 3.0], requires_grad=True)
y = weigh_by_position(x)
result = y, torch.autograd.grad(y.sum(), x)
