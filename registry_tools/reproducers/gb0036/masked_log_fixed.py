# /// script
# [tool.regtool]
# changes = "An empty mask gives 0 in place of NaN."
# ///
"""Give the other rows a harmless input, zero their output, and divide by the count.

Masking only the output is not safe: the gradient of `log` at 0 is infinite, and 0 times that is
NaN. It suits a computation that treats each row by itself. An empty mask now gives 0.
"""

import torch


@torch.compile(backend="eager")
def size_loss(boxes, positive):
    keep = positive[:, None].expand_as(boxes)
    logs = torch.log(torch.where(keep, boxes, 1))
    return torch.where(keep, logs, 0).sum() / keep.sum().clamp(min=1)


x = torch.tensor([[2.0, 3.0], [0.0, 0.0]], requires_grad=True)
y = size_loss(x, torch.tensor([True, False]))
result = y, torch.autograd.grad(y, x)
