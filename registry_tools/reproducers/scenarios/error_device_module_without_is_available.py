# /// script
# dependencies = ["torch>=2.10"]
#
# [tool.regtool]
# outcome = "internal-error"
# ///
"""Registering a `privateuse1` device module that has no `is_available`.

Dynamo asks whether the current accelerator is available before it traces a function, even one that
uses only the CPU. The `AttributeError` surfaces as `InternalTorchDynamoError`, though the fault is
in the device module: give it an `is_available` function. Registering one needs private API.
"""

import types

import torch

torch.utils.rename_privateuse1_backend("my_device")
torch._register_device_module("my_device", types.ModuleType("my_device"))


@torch.compile(backend="eager")
def double(x):
    return x * 2


result = double(torch.ones(3))
