# /// script
# [tool.regtool.other-data]
# "array('i', [7, 8])" = ["array('i', [7, 9])"]
# ///
"""Compare outside, and pass in the boolean.

The function compiles once for each answer, however many arrays it sees.
"""

from array import array

import torch


@torch.compile(backend="eager")
def reward(score, correct):
    return score * 2 if correct else score - 1


result = reward(torch.ones(3), array("i", [7, 8]) == array("i", [7, 8]))
