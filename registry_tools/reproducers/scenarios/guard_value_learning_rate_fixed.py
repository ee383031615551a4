# /// script
# [tool.regtool]
# changes = "`get_last_lr()` and the optimizer's checkpoint hold tensors in place of numbers."
# compiles = 1
# ///
"""Make the learning rate a tensor.

Schedulers update it in place. `get_last_lr()` and the optimizer's checkpoint then hold tensors.
"""

import torch

weight = torch.nn.Parameter(torch.ones(3))
weight.grad = torch.ones(3)
optimizer = torch.optim.SGD([weight], lr=torch.tensor(0.5))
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
