# /// script
# [tool.regtool]
# compiles = 2
# example-of = ["changed:value changed:learning-rate changed:assigned"]
# ///
"""Assigning a float to the learning rate at each step.

That replaces any tensor that the optimizer was given, so the compiled step has the rate built in.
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
        optimizer.param_groups[0]["lr"] = 0.5 / (step + 1)
        update()
result = weight
