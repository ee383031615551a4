# /// script
# dependencies = ["torch>=2.9,<2.10"]
# ///
"""Asking `torch.get_device_module` for a device type that does not exist.

Dynamo makes the call during tracing, and turns any exception from it into this break. `"gpu"` is
not a device type in torch, so eager fails too.
"""

import torch


@torch.compile(backend="eager")
def double_on_cpu(x):
    module = torch.get_device_module("gpu")
    return x * 2 if module is torch.cpu else x


result = double_on_cpu(torch.ones(3))
