"""Compile the computation, and build the `P2POp` outside.

The communication stays in eager, so the compiler cannot overlap it with other work.
"""

import torch
import torch.distributed as dist

dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)


@torch.compile(backend="eager")
def payload(x):
    return x * 2


send = dist.P2POp(dist.isend, payload(torch.ones(3)), peer=0)
result = send.tensor, send.peer
