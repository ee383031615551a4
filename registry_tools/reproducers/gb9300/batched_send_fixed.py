"""Run the batch after the compiled function returns.

The transfers cannot overlap with work inside that function.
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


stage(torch.ones(3))
requests = dist.batch_isend_irecv(transfers)
for request in requests:
    request.wait()
result = outbox, len(requests)
dist.destroy_process_group()
