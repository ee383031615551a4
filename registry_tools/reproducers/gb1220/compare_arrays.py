# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Comparing objects whose comparison is written in C.

Dynamo needs the answer while it traces, to choose a branch. It calls a C comparison only for types
that it knows to be pure, such as `date` and `Decimal`, and `array.array` is not one of them.
"""

from array import array

import torch


@torch.compile(backend="eager")
def reward(score, tokens, expected):
    return score * 2 if tokens == expected else score - 1


result = reward(torch.ones(3), array("i", [7, 8]), array("i", [7, 8]))
