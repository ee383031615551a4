# /// script
# [tool.regtool]
# changes = "Under an outer `torch.autocast`, a short input no longer turns it off."
# ///
"""Branch on the size in Python, and use a `torch.autocast` block.

Dynamo guards on the outcome, so inputs on the other side of the threshold get a second compile.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def gram(x):
    if len(x) > 2:
        with torch.autocast("cpu", torch.bfloat16):
            return x @ x.T
    return x @ x.T


result = gram(torch.ones(4, 3))
