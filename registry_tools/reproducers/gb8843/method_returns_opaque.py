# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# contrived = true
# ///
"""Getting one opaque object from a `USE_REAL` method of another.

The result of such a method becomes a constant, but a reference-type object has to be an input that
Dynamo can fetch again at each call. Registering the types needs the private
`register_opaque_type`.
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
    "next_stage": MemberType.USE_REAL,
}
register_opaque_type(Stage, typ="reference", members=members)


@torch.compile(backend="eager")
def scale(x, stage):
    return x * stage.next_stage().factor


result = scale(torch.ones(3), Stage(1, Stage(2)))
