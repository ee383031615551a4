# /// script
# [tool.regtool]
# first = true
# example-of = [
#   "shape:number-stored word:*loss*|*metric*|acc*|*stat*|log* !shape:number-t*|number-s[il]*",
#   "shape:number-stored call:append !shape:number-tested|number-s[il]*|number-indexes",
# ]
# mended-by = "capture_scalar_outputs"
# ///
"""Recording `loss.item()` in a training step.

`.item()` turns a tensor into a Python number, and by default Dynamo ends the graph there to get
the real value. `fullgraph=True` hides this break, because it turns on scalar capture.
"""

import torch

history = []


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    loss = (prediction - target).square().mean()
    history.append(loss.item())
    return loss / 4  # four micro-batches to a step


loss = compute_loss(torch.ones(3), torch.zeros(3))
result = loss, history
