"""Make it a static method.

Callers have to add the parentheses, and the method is not given the class.
"""

import torch
from torch._library.opaque_object import register_opaque_type
from torch._opaque_base import OpaqueBase


class Scaler(OpaqueBase):
    @staticmethod
    def factor():
        return 2


register_opaque_type(Scaler, typ="reference")


@torch.compile(backend="eager")
def scale(x):
    return x * Scaler.factor()


result = scale(torch.ones(3))
