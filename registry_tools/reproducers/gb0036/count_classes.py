# /// script
# [tool.regtool]
# example-of = ["named:bincount"]
# mended-by = "capture_dynamic_output_shape_ops"
# ///
"""Counting tokens for each expert with `torch.bincount`.

The output has one entry for each value up to the largest in the data. `minlength` sets only a
lower bound, so the shape is still unknown; `torch.unique` has the same trouble.
"""

import torch


@torch.compile(backend="eager")
def expert_load(choice):
    counts = torch.bincount(choice, minlength=4)
    return counts / len(choice)


result = expert_load(torch.tensor([0, 2, 2, 1]))
