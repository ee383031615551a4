"""Put `torch.compile` outside the transform.

Dynamo then traces the transform too, so the function under it must be free of graph breaks.
"""

import torch


def squared_norm(x):
    return x.square().sum()


batched = torch.compile(torch.vmap(squared_norm), backend="aot_eager")
result = batched(torch.ones(2, 3))
