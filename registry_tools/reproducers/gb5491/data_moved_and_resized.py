# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Assigning to `.data` a tensor with another device and another shape.

Offloading code releases a tensor's memory by swapping in an empty placeholder from another device.
Dynamo follows a change of device only when shape and strides stay the same. Two `meta` devices
stand in for real ones here.
"""

import torch


@torch.compile(backend="eager")
def use_and_release(cache):
    total = cache.sum()
    cache.data = torch.empty(0, device="meta:1")
    return total


cache = torch.ones(3, device="meta:0")
total = use_and_release(cache)
result = total.shape, cache.shape
