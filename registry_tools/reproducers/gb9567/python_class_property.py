# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# contrived = true
# ///
"""Reading a descriptor written in Python from an opaque class.

On a class registered with the private `register_opaque_type`, Dynamo resolves static methods,
properties and descriptors written in C. It does not run a `__get__` written in Python, such as
this home-made class property.
"""

import torch
from torch._library.opaque_object import register_opaque_type
from torch._opaque_base import OpaqueBase


class ClassProperty:
    def __init__(self, getter):
        self.getter = getter

    def __get__(self, instance, owner):
        return self.getter()


class Scaler(OpaqueBase):
    @ClassProperty
    def factor():
        return 2


register_opaque_type(Scaler, typ="reference")


@torch.compile(backend="eager")
def scale(x):
    return x * Scaler.factor


result = scale(torch.ones(3))
