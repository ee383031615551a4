# /// script
# dependencies = ["torch>=2.12"]
# [tool.regtool]
# contrived = true
# ///
"""Sending a tensor with `isend`.

Point-to-point operations are traced only when `enable_p2p_compilation` is on, and it is off by
default. The private `fake` backend stands in for a second process here.
"""

import torch
import torch.distributed as dist
from torch.testing._internal.distributed.fake_pg import FakeStore

dist.init_process_group("fake", store=FakeStore(), rank=0, world_size=2)


@torch.compile(backend="eager")
def stage(x):
    activations = x.relu()
    dist.isend(activations, dst=1).wait()
    return activations


result = stage(torch.ones(3))
dist.destroy_process_group()
