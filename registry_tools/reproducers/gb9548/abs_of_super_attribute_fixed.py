"""Read the attribute through `self`.

If a subclass or the instance overrides it, name the base class instead.
"""

import torch


class Shift:
    offset = torch.tensor(-1.0)


class PositiveShift(Shift):
    @torch.compile(backend="eager")
    def apply(self, x):
        return x + abs(self.offset)


result = PositiveShift().apply(torch.ones(3))
