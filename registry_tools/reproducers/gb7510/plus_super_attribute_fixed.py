"""Read the attribute through `self`.

If a subclass or the instance overrides it, name the base class instead.
"""

import torch


class Limits:
    bound = torch.tensor(0.5)


class UpperLimit(Limits):
    @torch.compile(backend="eager")
    def clip(self, x):
        return x.clamp(max=+self.bound)


result = UpperLimit().clip(torch.ones(3))
