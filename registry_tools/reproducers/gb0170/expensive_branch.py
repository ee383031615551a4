# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# example-of = ["shape:runs-layers !fed:rand !call:rand", "shape:chooses shape:divides"]
# ///
"""Running an expensive path only when the data calls for it.

The confidence is a tensor, so Dynamo cannot tell whether to record the large model. `torch.where`
would remove the break, but would run that model at every call, which defeats the purpose.
"""

import torch
from torch import nn

small, large = nn.Linear(3, 2), nn.Linear(3, 2)


@torch.compile(backend="eager")
def classify(x):
    logits = small(x)
    confident = logits.softmax(-1).max() > 0.9
    return logits if confident else large(x)


x = torch.ones(3, requires_grad=True)
y = classify(x)
result = y, torch.autograd.grad(y.sum(), x)
