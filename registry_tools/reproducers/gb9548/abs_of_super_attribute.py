# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Calling `abs` on a tensor read through `super()`.

`abs` works on tensors, but Dynamo does not yet hold one here: it postpones any `super().name` that
is not a literal, in case a method call follows.
"""

import torch


class Shift:
    offset = torch.tensor(-1.0)


class PositiveShift(Shift):
    @torch.compile(backend="eager")
    def apply(self, x):
        return x + abs(super().offset)


result = PositiveShift().apply(torch.ones(3))
