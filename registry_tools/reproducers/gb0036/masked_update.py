# /// script
# [tool.regtool]
# example-of = ["shape:updates named:nonzero !call:nonzero|where|sqrt|log|rsqrt !shape:divides"]
# mended-by = "capture_dynamic_output_shape_ops"
# ///
"""Updating the elements that a mask selects.

The result has a fixed shape, but the `logits[seen]` on the way to it does not: its length is the
number of `True` values.
"""

import torch


@torch.compile(backend="eager")
def penalize_repeats(logits, seen):
    logits = logits.clone()
    logits[seen] = logits[seen] / 1.2
    return logits.softmax(-1)


x = torch.arange(3.0, requires_grad=True)
y = penalize_repeats(x, torch.tensor([False, True, True]))
result = y, torch.autograd.grad(y[0], x)
