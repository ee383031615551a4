# /// script
# [tool.regtool]
# example-of = [
#   "shape:clamps call:isinf|isfinite|isnan shape:if",
#   "shape:if call:isinf|isfinite word:float16|half !shape:raises !shape:logs",
# ]
# ///
"""Repairing activations only when they have overflowed.

Half-precision models test for an infinity or a NaN after each block, and clamp if there is one.
The test reads the values, in every layer.
"""

import torch


@torch.compile(backend="eager")
def block(hidden):
    hidden = hidden * 2
    if torch.isinf(hidden).any():
        hidden = hidden.clamp(-60000, 60000)
    return hidden


x = torch.tensor([1.0, 40000.0], dtype=torch.float16, requires_grad=True)
y = block(x)
result = y, torch.autograd.grad(y.sum(), x)
