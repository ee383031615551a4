# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Changing a field of an existing `torch.distributed.P2POp`.

Dynamo lets each field of a `P2POp` be set once, which is enough for its constructor. Reusing one
for a new tensor breaks.
"""

import torch
import torch.distributed as dist

dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)


@torch.compile(backend="eager")
def refill(send, x):
    send.tensor = x * 2


send = dist.P2POp(dist.isend, torch.zeros(3), peer=0)
refill(send, torch.ones(3))
result = send.tensor
