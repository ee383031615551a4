"""List the member when registering the type.

`USE_REAL` reads the value during tracing, so give a `guard_fn` as well, to compile again when it
changes.
"""

import torch
from torch._library.opaque_object import MemberType, register_opaque_type
from torch._opaque_base import OpaqueBase


class Scaler(OpaqueBase):
    def __init__(self, factor):
        self.factor = factor


register_opaque_type(
    Scaler,
    typ="reference",
    members={"factor": MemberType.USE_REAL},
    guard_fn=lambda scaler: [scaler.factor],
)


@torch.compile(backend="eager")
def scale(x, scaler):
    return x * scaler.factor


result = scale(torch.ones(3), Scaler(2))
