# /// script
# [tool.regtool]
# changes = "`last` is now assigned in both branches."
# ///
"""Return the value from the branch and assign it afterwards.

Both branches must now produce a value for the attribute. The module must also stop forcing
specialization, or Dynamo cannot trace the assignment at all.
"""

import torch


class Tracker(torch.nn.Module):
    def forward(self, x):
        def double(x):
            return x * 2

        self.last = torch.cond(x.sum() > 0, double, torch.neg, (x,))
        return self.last


result = torch.compile(Tracker(), backend="eager")(torch.ones(3))
