# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Assigning `.grad`, then stepping an optimizer that has an `_init_group`.

Dynamo does not trace a method of that name but runs it on the real parameters, where an assignment
made earlier in the same graph has not happened yet. Custom optimizers copy the name from the
built-in ones.
"""

import torch


class Descent(torch.optim.Optimizer):
    def _init_group(self, group, params):
        params.extend(p for p in group["params"] if p.grad is not None)

    def step(self):
        params = []
        self._init_group(self.param_groups[0], params)
        for param in params:
            param.detach().sub_(param.grad)


weight = torch.nn.Parameter(torch.ones(3))
optimizer = Descent([weight], {})


@torch.compile(backend="eager")
def update(gradient):
    weight.grad = gradient
    optimizer.step()


update(torch.full((3,), 0.5))
result = weight.detach()
