# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Assigning `.grad` in the same traced frame as an optimizer's step.

Dynamo sets up the optimizer's state by running `_init_group` on the real parameters, while an
assignment to `.grad` is only applied once the graph has run. A closure is traced as part of
`step`, so one that sets gradients leaves such an assignment pending.
"""

import torch

weight = torch.nn.Parameter(torch.ones(3))
optimizer = torch.optim.AdamW([weight], lr=0.1)


def set_gradient():
    weight.grad = 2 * weight.detach()


step = torch.compile(optimizer.step, backend="eager")
step(set_gradient)
result = weight.detach()
