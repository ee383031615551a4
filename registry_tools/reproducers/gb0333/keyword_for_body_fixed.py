"""Use a `torch.autocast` block.

Dynamo traces it with any kind of call inside, and export still turns it into the operator.
"""

import torch


def project(x, weight):
    return x @ weight


@torch.compile(backend="eager")
def embed(x, weight):
    with torch.autocast("cpu", torch.bfloat16):
        return project(x, weight=weight)


result = embed(torch.ones(2, 3), torch.ones(3, 3))
