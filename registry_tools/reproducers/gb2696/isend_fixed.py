"""Send the tensor after the compiled function returns.

The transfer cannot overlap with work inside that function.
"""

import torch
import torch.distributed as dist
from torch.testing._internal.distributed.fake_pg import FakeStore

dist.init_process_group("fake", store=FakeStore(), rank=0, world_size=2)


@torch.compile(backend="eager")
def stage(x):
    activations = x.relu()
    return activations


result = stage(torch.ones(3))
dist.isend(result, dst=1).wait()
dist.destroy_process_group()
