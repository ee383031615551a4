# /// script
# [tool.regtool]
# contrived = true
# ///
"""Removing `"params"` from a parameter group before calling `_init_group`.

Dynamo gives an optimizer's private `_init_group` special handling, which looks up `"params"` in
every group. A custom optimizer that takes the entry out, even for a moment, runs in eager but
defeats that.
"""

import torch


class Decay(torch.optim.Optimizer):
    def _init_group(self, group):
        return group["rate"]

    @torch.no_grad()
    def decay(self):
        for group in self.param_groups:
            params = group.pop("params")
            rate = self._init_group(group)
            group["params"] = params
            for param in params:
                param.mul_(rate)


weight = torch.ones(3, requires_grad=True)
optimizer = Decay([weight], {"rate": 0.5})
torch.compile(optimizer.decay, backend="eager")()
result = weight
