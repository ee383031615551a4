# /// script
# [tool.regtool]
# changes = "Under an outer `torch.no_grad()`, a short input no longer turns gradients on."
# ///
"""Branch on the size in Python, and use a `torch.no_grad()` block.

Dynamo guards on the outcome, so inputs on the other side of the threshold get a second compile.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def encode(x):
    if len(x) < 3:
        return x * 2
    with torch.no_grad():
        return x * 2


encoded = encode(torch.ones(4, requires_grad=True))
result = encoded, encoded.requires_grad
