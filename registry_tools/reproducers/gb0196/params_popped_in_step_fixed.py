"""Leave `"params"` in the group.

`_init_group` now sees the entry among the options, and has to ignore it.
"""

import torch


class Decay(torch.optim.Optimizer):
    def _init_group(self, group):
        return group["rate"]

    @torch.no_grad()
    def decay(self):
        for group in self.param_groups:
            params = group["params"]
            rate = self._init_group(group)
            for param in params:
                param.mul_(rate)


weight = torch.ones(3, requires_grad=True)
optimizer = Decay([weight], {"rate": 0.5})
torch.compile(optimizer.decay, backend="eager")()
result = weight
