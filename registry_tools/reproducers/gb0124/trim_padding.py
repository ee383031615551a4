# /// script
# [tool.regtool]
# example-of = [
#   "shape:number-sliced|number-sized !shape:number-tested",
#   "call:max word:length*|*_len|*_lens origin:user !shape:assert|if|number-tested",
# ]
# mended-by = "capture_scalar_outputs"
# ///
"""Trimming a batch to its longest row.

The length is needed as a Python number, because it sets the shape of the result. No tensor
operation can stand in for that, and when such a line is in a library you cannot rewrite it anyway.
"""

import torch


@torch.compile(backend="eager")
def trim(tokens, lengths):
    longest = lengths.max().item()
    return tokens[:, :longest] * 2


result = trim(torch.ones(2, 5), torch.tensor([3, 1]))
