# /// script
# [tool.regtool]
# changes = "Of the dictionary's methods, only `keys` is still forwarded."
# ///
"""Replace `__getattr__` with explicit methods.

Each name that was forwarded needs a method of its own, and an entry in `members` if compiled code
calls it.
"""

import torch
from torch._library.opaque_object import MemberType, register_opaque_type
from torch._opaque_base import OpaqueBase


class Settings(OpaqueBase):
    def __init__(self, **options):
        self.options = options

    def keys(self):
        return self.options.keys()

    def factor(self):
        return self.options["factor"]


register_opaque_type(Settings, typ="reference", members={"factor": MemberType.USE_REAL})


@torch.compile(backend="eager")
def scale(x, settings):
    return x * settings.factor()


result = scale(torch.ones(3), Settings(factor=2))
