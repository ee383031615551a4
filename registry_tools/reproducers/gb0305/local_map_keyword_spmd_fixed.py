"""Use the public `local_map`, and pass the tensor by position.

Dynamo then traces the function inline, so the graph does not mark it as a region of its own.
"""

import torch
from torch.distributed.tensor import Replicate
from torch.distributed.tensor.experimental import local_map


def double(shard):
    return shard * 2


local_double = local_map(double, out_placements=[Replicate()])


@torch.compile(backend="eager")
def step(x):
    return local_double(x)


result = step(torch.ones(3))
