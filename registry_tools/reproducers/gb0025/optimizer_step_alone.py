# /// script
# [tool.regtool]
# example-of = ["file:torch/optim/* shape:step-alone"]
# ///
"""Compiling an optimizer's step alone. Leave it: the break is by design.

`torch.optim` breaks the graph so that the update becomes a graph of its own, with gradients off.
The update is still compiled. Only `fullgraph=True` is ruled out.
"""

import torch

weight = torch.nn.Parameter(torch.ones(3))
weight.grad = torch.ones(3)
optimizer = torch.optim.SGD([weight], lr=0.1)
step = torch.compile(optimizer.step, backend="eager")
step()
result = weight
