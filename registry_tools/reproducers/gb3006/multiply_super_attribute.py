# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Multiplying a tensor read through `super()` by a number.

Dynamo leaves `super().name` unresolved unless it is a literal, and has no arithmetic for the
pending lookup. Multiplying the result of `data_ptr()` gives the same id.
"""

import torch


class Decay:
    rate = torch.tensor(0.5)


class SlowDecay(Decay):
    @torch.compile(backend="eager")
    def apply(self, x):
        return x - super().rate * 0.1


result = SlowDecay().apply(torch.ones(3))
