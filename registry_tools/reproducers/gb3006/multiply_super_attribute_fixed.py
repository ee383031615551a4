"""Read the attribute through `self`.

If a subclass or the instance overrides it, name the base class instead.
"""

import torch


class Decay:
    rate = torch.tensor(0.5)


class SlowDecay(Decay):
    @torch.compile(backend="eager")
    def apply(self, x):
        return x - self.rate * 0.1


result = SlowDecay().apply(torch.ones(3))
