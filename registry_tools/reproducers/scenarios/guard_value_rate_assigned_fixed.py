# /// script
# [tool.regtool]
# changes = "The rate stays a tensor, also in the optimizer's checkpoint."
# compiles = 1
# ///
"""Keep the rate a tensor, and fill it in place.

The optimizer must be made with `lr=torch.tensor(...)`. Its checkpoint then holds a tensor.
"""

import torch

weight = torch.nn.Parameter(torch.ones(3))
weight.grad = torch.ones(3)
optimizer = torch.optim.SGD([weight], lr=torch.tensor(0.5))


@torch.compile(backend="eager")
def update():
    for group in optimizer.param_groups:
        weight.sub_(weight.grad * group["lr"])


with torch.no_grad():
    for step in range(2):
        optimizer.param_groups[0]["lr"].fill_(0.5 / (step + 1))
        update()
result = weight
