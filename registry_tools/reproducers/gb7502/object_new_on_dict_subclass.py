# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# contrived = true
# ///
"""Calling `object.__new__` for a subclass of `dict`.

Dynamo makes a real sample of each object that traced code creates, and Python refuses this one
because a `dict` needs its own allocator. Eager raises `TypeError`.
"""

import torch


class Batch(dict):
    def __new__(cls, **fields):
        return object.__new__(cls)


@torch.compile(backend="eager")
def collate(x):
    return Batch(inputs=x * 2)["inputs"]


result = collate(torch.ones(3))
