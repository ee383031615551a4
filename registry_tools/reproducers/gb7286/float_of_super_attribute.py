# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Calling `float` on a class attribute read through `super()`.

Unless the attribute is a literal, Dynamo leaves `super().name` unresolved, expecting a method call
to follow. It cannot convert that pending lookup to a number.
"""

import torch


class Scaler:
    ratio = torch.tensor(0.25)


class HalfScaler(Scaler):
    @torch.compile(backend="eager")
    def scale(self, x):
        return x * float(super().ratio) / 2


result = HalfScaler().scale(torch.ones(3))
