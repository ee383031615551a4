# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Calling `reversed` on an enum member instead of on the enum.

`__reversed__` belongs to the enum's metaclass. Dynamo finds it there, and then cannot find it
among the member's own classes in order to guard it. The call fails in eager too.
"""

from enum import Enum

import torch


class Scale(Enum):
    FINE = 1
    COARSE = 2


@torch.compile(backend="eager")
def pyramid(x, scale):
    return [x[:: level.value] * 2 for level in reversed(scale)]


result = pyramid(torch.arange(4.0), Scale.FINE)
