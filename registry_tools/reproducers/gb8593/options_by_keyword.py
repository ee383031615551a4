# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Passing the options to the raw `flex_gemm` operator by keyword.

The `flex_gemm` function takes `kernel_options` as a keyword, and hands everything to this internal
operator by position. That is the only form Dynamo reads, although eager accepts both.
"""

import torch


@torch.compile(backend="eager")
def linear_relu(x, weight):
    return torch.ops.higher_order.flex_gemm(
        torch.ops.aten.mm.default, lambda a, b: (a @ b).relu(), (x, weight), {}, kernel_options={}
    )


result = linear_relu(torch.ones(2, 3), torch.ones(3, 2))
