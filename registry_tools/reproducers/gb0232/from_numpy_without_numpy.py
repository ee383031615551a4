# /// script
# [tool.regtool]
# without = ["numpy"]
# ///
"""Calling `torch.from_numpy` where NumPy is not installed.

torch does not require NumPy, so a minimal environment may lack it. The call fails in eager too.
"""

import array

import torch


@torch.compile(backend="eager")
def shift(x, samples):
    return x + torch.from_numpy(samples)


result = shift(torch.ones(3), array.array("f", [1.0, 2.0, 3.0]))
