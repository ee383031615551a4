"""Read the tensor through `self`, and leave it a tensor.

It now takes part in type promotion, as any other tensor does. If a subclass overrides it, name
the base class instead.
"""

import torch


class Scaler:
    ratio = torch.tensor(0.25)


class HalfScaler(Scaler):
    @torch.compile(backend="eager")
    def scale(self, x):
        return x * self.ratio / 2


result = HalfScaler().scale(torch.ones(3))
