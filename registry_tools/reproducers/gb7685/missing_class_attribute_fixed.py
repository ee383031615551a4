"""Define the attribute on the class.

It becomes a constant in the graph. A value that differs between instances has to be read from an
instance, and registered in `members`.
"""

import torch
from torch._library.opaque_object import register_opaque_type
from torch._opaque_base import OpaqueBase


class Scaler(OpaqueBase):
    factor = 2


register_opaque_type(Scaler, typ="reference")


@torch.compile(backend="eager")
def scale(x):
    return x * Scaler.factor


result = scale(torch.ones(3))
