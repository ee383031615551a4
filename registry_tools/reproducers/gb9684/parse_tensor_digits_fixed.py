# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = "A digit other than 0 or 1 is no longer an error."
# ///
"""Weight the digits with tensor arithmetic.

The value is now a tensor, and nothing checks that each digit is valid in the base.
"""

import torch


@torch.compile(backend="eager")
def rescale(x, bits):
    return x * (bits[0] * 2 + bits[1])


result = rescale(torch.ones(3), torch.tensor([1, 0]))
