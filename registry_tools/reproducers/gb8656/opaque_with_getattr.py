# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# contrived = true
# ///
"""Calling a method of an opaque object whose class defines `__getattr__`.

Dynamo runs a `USE_REAL` method during tracing, and refuses to if the class has a `__getattr__`,
even one that the call would not use. Registering the type needs the private
`register_opaque_type`.
"""

import torch
from torch._library.opaque_object import MemberType, register_opaque_type
from torch._opaque_base import OpaqueBase


class Settings(OpaqueBase):
    def __init__(self, **options):
        self.options = options

    def __getattr__(self, name):
        return getattr(self.options, name)

    def factor(self):
        return self.options["factor"]


register_opaque_type(Settings, typ="reference", members={"factor": MemberType.USE_REAL})


@torch.compile(backend="eager")
def scale(x, settings):
    return x * settings.factor()


result = scale(torch.ones(3), Settings(factor=2))
