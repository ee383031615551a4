# /// script
# [tool.regtool]
# example-of = [
#   "shape:picked-passed shape:picked-reduced word:*loss* !call:unique|bincount !shape:updates",
#   "shape:picked-passed call:log|sqrt|rsqrt|log1p|log2|acos !shape:updates",
# ]
# mended-by = "capture_dynamic_output_shape_ops"
# ///
"""Computing a loss on only the rows that a mask selects.

The number of rows depends on the data. The rows left out often hold zeros or padding, on which the
computation is not valid.
"""

import torch


@torch.compile(backend="eager")
def size_loss(boxes, positive):
    return torch.log(boxes[positive]).mean()


x = torch.tensor([[2.0, 3.0], [0.0, 0.0]], requires_grad=True)
y = size_loss(x, torch.tensor([True, False]))
result = y, torch.autograd.grad(y, x)
