"""Register the method as `INLINED`.

Dynamo then traces its body, so every attribute that it reads must be registered too.
"""

import torch
from torch._library.opaque_object import MemberType, register_opaque_type
from torch._opaque_base import OpaqueBase


class Stage(OpaqueBase):
    def __init__(self, factor, following=None):
        self.factor = factor
        self.following = following

    def next_stage(self):
        return self.following


members = {
    "factor": MemberType.USE_REAL,
    "following": MemberType.USE_REAL,
    "next_stage": MemberType.INLINED,
}
register_opaque_type(Stage, typ="reference", members=members)


@torch.compile(backend="eager")
def scale(x, stage):
    return x * stage.next_stage().factor


result = scale(torch.ones(3), Stage(1, Stage(2)))
