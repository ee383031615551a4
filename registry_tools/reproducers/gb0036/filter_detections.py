# /// script
# [tool.regtool]
# example-of = [
#   "word:*score* word:*thresh* named:nonzero !shape:updates|picked-reduced",
#   "named:nms",
# ]
# mended-by = "capture_dynamic_output_shape_ops"
# ///
"""Returning only the detections above a threshold.

Here the output's length really does depend on the data, so no rewrite with fixed shapes gives the
same result. If the filter is the last step, the break costs little, and moving it to the caller
removes it.
"""

import torch


@torch.compile(backend="eager")
def detect(boxes, logits):
    return boxes[logits.sigmoid() > 0.5] * 224


result = detect(torch.rand(3, 4), torch.tensor([2.0, -1.0, 0.5]))
