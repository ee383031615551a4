"""Compute the update everywhere, and select with `torch.where`.

The update now also runs on the elements that it does not apply to. If it can give a NaN or an
infinity there, as `log` or a division can, that may reach the gradients.
"""

import torch


@torch.compile(backend="eager")
def penalize_repeats(logits, seen):
    logits = torch.where(seen, logits / 1.2, logits)
    return logits.softmax(-1)


x = torch.arange(3.0, requires_grad=True)
y = penalize_repeats(x, torch.tensor([False, True, True]))
result = y, torch.autograd.grad(y[0], x)
