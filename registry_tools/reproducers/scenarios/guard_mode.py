# /// script
# [tool.regtool]
# compiles = 2
# example-of = ["changed:mode changed:grad_mode|training"]
# ///
"""Training, and then evaluating.

Without gradients, under autocast or after `eval()`, the code needs another graph. Each mode
compiles once, so this is normal.
"""

import torch

weight = torch.ones(3, requires_grad=True)


@torch.compile(backend="eager")
def loss(x):
    return (x * weight).sum()


loss(torch.ones(3)).backward()
with torch.no_grad():
    result = loss(torch.ones(3))
