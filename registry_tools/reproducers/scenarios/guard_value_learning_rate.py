# /// script
# [tool.regtool]
# compiles = 2
# example-of = ["changed:value changed:learning-rate"]
# mended-by = "number-to-tensor"
# ///
"""A schedule that changes a float learning rate.

The compiled step has the rate built in, so it compiles again when the scheduler moves. Where the
backend needs the rate as a constant, that goes on at every step.
"""

import torch

weight = torch.nn.Parameter(torch.ones(3))
weight.grad = torch.ones(3)
optimizer = torch.optim.SGD([weight], lr=0.5)
schedule = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)


@torch.compile(backend="eager")
def update():
    for group in optimizer.param_groups:
        weight.sub_(weight.grad * group["lr"])


with torch.no_grad():
    optimizer.step()
    for _ in range(4):
        update()
        schedule.step()
result = weight
