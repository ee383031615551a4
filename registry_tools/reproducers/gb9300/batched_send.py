# /// script
# dependencies = ["torch>=2.12"]
# [tool.regtool]
# contrived = true
# ///
"""Sending tensors with `batch_isend_irecv`.

Point-to-point operations are traced only when `enable_p2p_compilation` is on, and it is off by
default. The private `fake` backend stands in for a second process here.
"""

import torch
import torch.distributed as dist
from torch.testing._internal.distributed.fake_pg import FakeStore

dist.init_process_group("fake", store=FakeStore(), rank=0, world_size=2)
outbox = torch.zeros(3)
transfers = [dist.P2POp(dist.isend, outbox, 1)]


@torch.compile(backend="eager")
def stage(x):
    outbox.copy_(x.relu())
    return dist.batch_isend_irecv(transfers)


requests = stage(torch.ones(3))
for request in requests:
    request.wait()
result = outbox, len(requests)
dist.destroy_process_group()
