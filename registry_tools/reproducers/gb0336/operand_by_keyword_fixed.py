"""Pass the operands by position.

They follow the dtype, in the order of the operation's schema.
"""

import torch
from torch._higher_order_ops import out_dtype


@torch.compile(backend="eager")
def int_matmul(x, weight):
    return out_dtype(torch.ops.aten.mm.default, torch.int32, x, weight)


values = torch.full((2, 2), 100, dtype=torch.int8)
result = int_matmul(values, values)
