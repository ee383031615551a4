"""Assign the gradient before the compiled call.

The work that computes the gradient can no longer share a graph with the step.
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
def update():
    optimizer.step()


weight.grad = torch.full((3,), 0.5)
update()
result = weight.detach()
