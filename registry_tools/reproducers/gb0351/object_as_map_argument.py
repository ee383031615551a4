# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Passing a settings object as an extra argument of `map`.

Each argument of the prototype `map` operator becomes an input of the body's graph, and an instance
of a Python class cannot be one. Tensors, constants, and lists or dictionaries of them are accepted.
"""

import torch
from torch._higher_order_ops import map as map_rows


class Settings:
    def __init__(self, scale):
        self.scale = scale


@torch.compile(backend="eager")
def scale_rows(rows, settings):
    return map_rows(lambda row, settings: row * settings.scale, rows, settings)


result = scale_rows(torch.ones(2, 3), Settings(scale=2))
