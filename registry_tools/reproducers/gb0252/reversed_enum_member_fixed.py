"""Reverse the enum itself.

Dynamo unrolls the loop, so the graph grows with the number of members.
"""

from enum import Enum

import torch


class Scale(Enum):
    FINE = 1
    COARSE = 2


@torch.compile(backend="eager")
def pyramid(x):
    return [x[:: level.value] * 2 for level in reversed(list(Scale))]


result = pyramid(torch.arange(4.0))
