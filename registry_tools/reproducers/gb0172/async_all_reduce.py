"""Starting a collective with `async_op=True`.

Dynamo rewrites collectives into functional operations that return tensors, so there is no work
handle to give back.
"""

import torch
import torch.distributed as dist

dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)


@torch.compile(backend="eager")
def total(x):
    y = x * 2
    work = dist.all_reduce(y, async_op=True)
    work.wait()
    return y


result = total(torch.ones(3))
dist.destroy_process_group()
