# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Passing an operand to `out_dtype` by keyword.

This private operator runs an ATen operation with a wider result type, as quantized matrix products
need. It forwards the operands by position only, so the call fails in eager too.
"""

import torch
from torch._higher_order_ops import out_dtype


@torch.compile(backend="eager")
def int_matmul(x, weight):
    return out_dtype(torch.ops.aten.mm.default, torch.int32, x, mat2=weight)


values = torch.full((2, 2), 100, dtype=torch.int8)
result = int_matmul(values, values)
