"""Turn on `capture_dynamic_output_shape_ops`.

The length becomes a symbol with no known value. The flag is global, and later code that branches
on that length still breaks or fails, so try it on the whole model; `fullgraph=True` turns it on
too.
"""

import torch

torch._dynamo.config.capture_dynamic_output_shape_ops = True


@torch.compile(backend="eager")
def detect(boxes, logits):
    return boxes[logits.sigmoid() > 0.5] * 224


result = detect(torch.rand(3, 4), torch.tensor([2.0, -1.0, 0.5]))
