"""Create the object outside, and pass it in.

Its constructor can no longer use values computed in the function.
"""

import torch
from torch._library.opaque_object import MemberType, register_opaque_type
from torch._opaque_base import OpaqueBase


class Scaler(OpaqueBase):
    def __init__(self, factor):
        self.factor = factor


register_opaque_type(Scaler, typ="reference", members={"factor": MemberType.USE_REAL})


@torch.compile(backend="eager")
def scale(x, scaler):
    return x * scaler.factor


result = scale(torch.ones(3), Scaler(2))
