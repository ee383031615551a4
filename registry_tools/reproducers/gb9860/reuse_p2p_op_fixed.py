# /// script
# [tool.regtool]
# changes = """The tensor that the `P2POp` held is overwritten, and an input of another shape is
# broadcast or is an error."""
# ///
"""Copy into the tensor that the `P2POp` already holds.

The shape has to stay the same, and any earlier send from that tensor must have finished.
"""

import torch
import torch.distributed as dist

dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)


@torch.compile(backend="eager")
def refill(send, x):
    send.tensor.copy_(x * 2)


send = dist.P2POp(dist.isend, torch.zeros(3), peer=0)
refill(send, torch.ones(3))
result = send.tensor
