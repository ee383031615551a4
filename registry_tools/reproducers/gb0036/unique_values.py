# /// script
# [tool.regtool]
# example-of = ["named:*unique*"]
# mended-by = "capture_dynamic_output_shape_ops"
# ///
"""Finding the distinct values of a tensor.

`unique` and `unique_consecutive` give as many items as there are different values.
"""

import torch


@torch.compile(backend="eager")
def used_codes(codes):
    return torch.unique(codes) + 1


result = used_codes(torch.tensor([3, 1, 3]))
