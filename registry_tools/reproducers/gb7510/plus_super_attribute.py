# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Applying unary `+` to a tensor read through `super()`.

Dynamo resolves `super().name` at once only for a literal. For a tensor it keeps the lookup
pending, and a pending lookup has no unary operators.
"""

import torch


class Limits:
    bound = torch.tensor(0.5)


class UpperLimit(Limits):
    @torch.compile(backend="eager")
    def clip(self, x):
        return x.clamp(max=+super().bound)


result = UpperLimit().clip(torch.ones(3))
