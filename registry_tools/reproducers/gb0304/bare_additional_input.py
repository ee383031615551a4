# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Giving the raw `while_loop` operator a bare tensor as its additional inputs.

The fourth argument of this internal operator is a tuple of the values that stay the same in every
iteration, even when there is only one. The call fails in eager too. `torch.while_loop` fills that
argument in itself.
"""

import torch


@torch.compile(backend="eager")
def grow(x, rate):
    return torch.ops.higher_order.while_loop(
        lambda x, rate: x.sum() < 20, lambda x, rate: (x * rate,), (x,), rate
    )


result = grow(torch.ones(3), torch.full((3,), 2.0))
