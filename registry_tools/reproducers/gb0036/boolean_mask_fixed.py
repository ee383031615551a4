# /// script
# [tool.regtool]
# changes = "An empty mask gives 0 in place of NaN."
# ///
"""Zero the unwanted elements, and divide by the count.

It is safe where the values are finite on the elements left out. If a `log`, `sqrt` or division
made them, mask that operation's input too, or the gradient is NaN. An empty mask now gives 0,
where `mean` gave NaN.
"""

import torch


@torch.compile(backend="eager")
def mean_loss(losses, labels):
    mask = labels != -100
    return torch.where(mask, losses, 0).sum() / mask.sum().clamp(min=1)


x = torch.tensor([0.5, 1.5, 9.0], requires_grad=True)
y = mean_loss(x, torch.tensor([3, 7, -100]))
result = y, torch.autograd.grad(y, x)
