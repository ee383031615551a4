# /// script
# [tool.regtool]
# outcome = "user-error"
# ///
"""Multiplying matrices whose shapes do not fit.

Dynamo runs each operation on fake tensors as it traces, so it meets the mistake before any real
data does. The message may carry a graph break id (GB4315), but the program fails in eager too, and
the cure is to correct the shapes.
"""

import torch


@torch.compile(backend="eager")
def project(x, weight):
    return x @ weight


result = project(torch.ones(2, 3), torch.ones(4, 5))
