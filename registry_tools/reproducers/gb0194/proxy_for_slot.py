# /// script
# [tool.regtool]
# contrived = true
# ///
"""Calling `isinstance` on a proxy that reports the class of a `__slots__` descriptor.

Dynamo has its own model of real slot descriptors, so only an object that claims to be one through
`__class__`, and is made inside the compiled function, gets here. This is contrived.
"""

import types

import torch


class SlotProxy:
    __class__ = types.MemberDescriptorType


@torch.compile(backend="eager")
def shift(x):
    if isinstance(SlotProxy(), types.MemberDescriptorType):
        return x + 1
    return x


result = shift(torch.ones(3))
