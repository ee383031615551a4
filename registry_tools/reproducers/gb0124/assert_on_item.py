# /// script
# [tool.regtool]
# example-of = ["shape:assert|raises call:item|int|float|bool"]
# mended-by = "in-graph"
# ///
"""Checking a number that is read out of a tensor.

XLM, for one, asserts that no length passes the padded size.
"""

import torch


@torch.compile(backend="eager")
def padding_mask(lengths, size):
    assert lengths.max().item() <= size
    return torch.arange(size) < lengths[:, None]


result = padding_mask(torch.tensor([2, 3]), 4)
