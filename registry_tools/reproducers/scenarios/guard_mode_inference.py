# /// script
# [tool.regtool]
# compiles = 2
# example-of = ["changed:mode changed:inference"]
# ///
"""Calling one function both inside and outside `inference_mode`.

Tensors differ between `inference_mode` and `no_grad`, so a graph that was warmed up in one mode is
compiled again in the other.
"""

import torch


@torch.compile(backend="eager")
def score(x):
    return x.softmax(-1)


with torch.inference_mode():
    score(torch.ones(3))
with torch.no_grad():
    result = score(torch.ones(3))
