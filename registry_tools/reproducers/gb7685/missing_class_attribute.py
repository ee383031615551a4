# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# contrived = true
# ///
"""Reading from an opaque class an attribute that only its instances have.

Dynamo looks attributes of a class registered with the private `register_opaque_type` up on the
class itself. One that is set in `__init__` is not there, and eager raises `AttributeError` too.
"""

import torch
from torch._library.opaque_object import register_opaque_type
from torch._opaque_base import OpaqueBase


class Scaler(OpaqueBase):
    def __init__(self):
        self.factor = 2


register_opaque_type(Scaler, typ="reference")


@torch.compile(backend="eager")
def scale(x):
    return x * Scaler.factor


result = scale(torch.ones(3))
