# /// script
# [tool.regtool]
# example-of = ["named:nonzero|masked_select|argwhere"]
# mended-by = "capture_dynamic_output_shape_ops"
# ///
"""Selecting by a mask, or asking where it is true.

`x[mask]`, `nonzero` and `torch.where(mask)` give as many items as the mask has `True` values, so
their shape is not known at trace time.
"""

import torch


@torch.compile(backend="eager")
def last_states(hidden, tokens):
    ends = hidden[tokens == 2, :]
    return ends.tanh()


result = last_states(torch.randn(2, 3, 4), torch.tensor([[5, 2, 0], [7, 6, 2]]))
