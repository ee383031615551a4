# /// script
# [tool.regtool]
# changes = """The path that is not taken gets gradients of zeros where it got none, or NaN where
# its input has one."""
# ///
"""Put both paths in the graph with `torch.cond`.

Only the chosen one runs. Both must return matching tensors, and neither may return a tensor from
outside as it is (hence the `clone`); the condition is still read back from the GPU.
"""

import torch
from torch import nn

small, large = nn.Linear(3, 2), nn.Linear(3, 2)


@torch.compile(backend="eager")
def classify(x):
    logits = small(x)
    confident = logits.softmax(-1).max() > 0.9
    return torch.cond(confident, lambda: logits.clone(), lambda: large(x))


x = torch.ones(3, requires_grad=True)
y = classify(x)
result = y, torch.autograd.grad(y.sum(), x)
