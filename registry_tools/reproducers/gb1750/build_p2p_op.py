# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Building a `torch.distributed.P2POp` in a compiled function.

Tracing of point-to-point communication is off by default, so even describing a send breaks, before
anything is sent. Pipeline stages and ring exchanges build these for `batch_isend_irecv`.
"""

import torch
import torch.distributed as dist

dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)


@torch.compile(backend="eager")
def prepare_send(x):
    return dist.P2POp(dist.isend, x * 2, peer=0)


send = prepare_send(torch.ones(3))
result = send.tensor, send.peer
