# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Warm up and serve in one mode.

Make the inputs in that mode too. Either mode will do.
"""

import torch


@torch.compile(backend="eager")
def score(x):
    return x.softmax(-1)


with torch.no_grad():
    score(torch.ones(3))
with torch.no_grad():
    result = score(torch.ones(3))
