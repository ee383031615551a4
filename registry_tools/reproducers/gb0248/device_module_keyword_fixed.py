"""Name the argument `device`.

It takes a string or a `torch.device`, and Dynamo resolves the module during tracing.
"""

import torch


@torch.compile(backend="eager")
def double_if_available(x):
    module = torch.get_device_module(device="cpu")
    return x * 2 if module is torch.cpu else x


result = double_if_available(torch.ones(3))
