# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Setting a stateful descriptor on a tensor made in compiled code.

Dynamo replays attribute changes after the graph, so it needs a path to the changed object from an
argument or a global. It has none to a descriptor that it found through the class of an
intermediate tensor.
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
    scaled.unit = "cm"
    return scaled


result = to_centimeters(torch.ones(3).as_subclass(Length)).tolist(), shared_unit.name
