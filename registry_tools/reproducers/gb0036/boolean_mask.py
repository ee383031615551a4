# /// script
# [tool.regtool]
# first = true
# example-of = ["shape:picked-reduced named:nonzero|masked_select !shape:picked-passed|divides"]
# mended-by = "capture_dynamic_output_shape_ops"
# ///
"""Averaging over the elements that a boolean mask selects.

`losses[mask]` has as many elements as the mask has `True` values, so its shape is not known at
trace time; `masked_select` is the same. `fullgraph=True` hides this break, because it turns on
`capture_dynamic_output_shape_ops`.
"""

import torch


@torch.compile(backend="eager")
def mean_loss(losses, labels):
    mask = labels != -100
    return losses[mask].mean()


x = torch.tensor([0.5, 1.5, 9.0], requires_grad=True)
y = mean_loss(x, torch.tensor([3, 7, -100]))
result = y, torch.autograd.grad(y, x)
