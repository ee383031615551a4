# /// script
# [tool.regtool]
# without = ["numpy"]
# ///
"""Calling `Tensor.numpy()` where NumPy is not installed.

torch does not depend on NumPy, so a small environment may lack it. The call fails in eager too.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return (x * 2).numpy()


result = double(torch.ones(3))
