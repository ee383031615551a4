# /// script
# [tool.regtool]
# changes = "Under Inductor a backward pass no longer warns that `all_reduce` has no gradient."
# ///
"""Call the collective without `async_op`.

You no longer choose where to wait. Any overlap with computation is up to the backend.
"""

import torch
import torch.distributed as dist

dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)


@torch.compile(backend="eager")
def total(x):
    y = x * 2
    dist.all_reduce(y)
    return y


result = total(torch.ones(3))
dist.destroy_process_group()
