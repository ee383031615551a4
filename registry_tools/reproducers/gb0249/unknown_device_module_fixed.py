"""Take the device from a tensor.

That is always a valid one. The function is compiled again for inputs on another device.
"""

import torch


@torch.compile(backend="eager")
def double_on_cpu(x):
    module = torch.get_device_module(x.device)
    return x * 2 if module is torch.cpu else x


result = double_on_cpu(torch.ones(3))
