# /// script
# [tool.regtool]
# changes = """The result is computed by another formula, which runs where the first script has too
# little memory."""
# ///
"""Compute the result without that tensor.

Where there is no such formula, go through the rows a block at a time.
"""

import torch


@torch.compile(backend="eager")
def spread(points):
    return 2 * points.var(correction=0)


result = spread(torch.rand(2**23, 1))
