"""Compiling a layer inside `FullyShardedDataParallel` with its default settings.

By default the wrapper takes the parameters off the layer and replaces them with views of one flat
tensor. Dynamo supports only the mode that keeps the originals.
"""

import torch
import torch.distributed as dist
from torch.distributed.fsdp import FullyShardedDataParallel

dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
torch.manual_seed(0)
layer = torch.compile(torch.nn.Linear(3, 2), backend="eager")
model = FullyShardedDataParallel(layer, device_id=torch.device("cpu"))
result = model(torch.ones(3))
dist.destroy_process_group()
