# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# contrived = true
# ///
"""Reading a member of an opaque object that was not registered.

A reference type registered with the private `register_opaque_type` shows Dynamo only what
`members` lists. Reading anything else ends the call with an error instead of falling back to
eager.
"""

import torch
from torch._library.opaque_object import register_opaque_type
from torch._opaque_base import OpaqueBase


class Scaler(OpaqueBase):
    def __init__(self, factor):
        self.factor = factor


register_opaque_type(Scaler, typ="reference")


@torch.compile(backend="eager")
def scale(x, scaler):
    return x * scaler.factor


result = scale(torch.ones(3), Scaler(2))
