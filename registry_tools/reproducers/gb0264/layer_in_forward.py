# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# example-of = ["origin:torch in:__init__"]
# ///
"""Building a layer inside the compiled function.

The layer's constructor makes an `nn.Parameter`, so the message names a call that is not in your
code. It is usually a mistake in eager too: the weights are drawn afresh at every call, and never
trained.
"""

import torch
from torch import nn


@torch.compile(backend="eager")
def classify(features):
    head = nn.Linear(3, 2)
    return head(features.relu())


result = classify(torch.ones(3))
