# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Change the descriptor object through its global name.

This skips `__set__`, and any checks that it makes.
"""

import torch


class SharedUnit:
    def __set__(self, tensor, name):
        self.name = name


shared_unit = SharedUnit()


class Length(torch.Tensor):
    unit = shared_unit


@torch.compile(backend="eager")
def to_centimeters(meters):
    scaled = meters * 100
    shared_unit.name = "cm"
    return scaled


result = to_centimeters(torch.ones(3).as_subclass(Length)).tolist(), shared_unit.name
