# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# contrived = true
# ///
"""Creating a reference-type opaque object inside the compiled function.

An object whose class is registered this way, with the private `register_opaque_type`, can enter a
graph only as an input. One made midway has nowhere to come from.
"""

import torch
from torch._library.opaque_object import MemberType, register_opaque_type
from torch._opaque_base import OpaqueBase


class Scaler(OpaqueBase):
    def __init__(self, factor):
        self.factor = factor


register_opaque_type(Scaler, typ="reference", members={"factor": MemberType.USE_REAL})


@torch.compile(backend="eager")
def scale(x):
    scaler = Scaler(2)
    return x * scaler.factor


result = scale(torch.ones(3))
