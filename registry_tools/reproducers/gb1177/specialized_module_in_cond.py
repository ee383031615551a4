# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Assigning to a specialized module inside a `torch.cond` branch.

A branch must be free of side effects. This id needs a module that Dynamo treats as a constant,
which the undocumented `torchdynamo_force_dynamic = False` asks for.
"""

import torch


class Tracker(torch.nn.Module):
    torchdynamo_force_dynamic = False

    def forward(self, x):
        def double(x):
            self.last = x * 2
            return self.last

        return torch.cond(x.sum() > 0, double, torch.neg, (x,))


result = torch.compile(Tracker(), backend="eager")(torch.ones(3))
