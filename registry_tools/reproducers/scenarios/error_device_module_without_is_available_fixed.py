"""Give the extension what the wrapped exception says that it lacks.

Here that is `is_available`.
"""

import types

import torch

torch.utils.rename_privateuse1_backend("my_device")
device_module = types.ModuleType("my_device")
device_module.is_available = lambda: False
torch._register_device_module("my_device", device_module)


@torch.compile(backend="eager")
def double(x):
    return x * 2


result = double(torch.ones(3))
