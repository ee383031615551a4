# /// script
# [tool.regtool]
# changes = "`parameters()` yields the original parameters, and not the flat one."
# ///
"""Pass `use_orig_params=True`.

`parameters()` then yields the original parameters, not the flat one, which changes what an
optimizer is given.
"""

import torch
import torch.distributed as dist
from torch.distributed.fsdp import FullyShardedDataParallel

dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
torch.manual_seed(0)
layer = torch.compile(torch.nn.Linear(3, 2), backend="eager")
model = FullyShardedDataParallel(layer, device_id=torch.device("cpu"), use_orig_params=True)
result = model(torch.ones(3))
dist.destroy_process_group()
