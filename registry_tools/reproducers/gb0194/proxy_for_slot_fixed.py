# /// script
# [tool.regtool]
# changes = "Other code no longer takes a proxy for a `types.MemberDescriptorType`."
# ///
"""Test for the proxy's own class, and drop the `__class__` override.

Code that accepts both proxies and real descriptors has to name both classes.
"""

import types

import torch


class SlotProxy:
    pass


@torch.compile(backend="eager")
def shift(x):
    if isinstance(SlotProxy(), (SlotProxy, types.MemberDescriptorType)):
        return x + 1
    return x


result = shift(torch.ones(3))
