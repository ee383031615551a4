# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Passing a keyword argument to the raw `while_loop` operator.

Dynamo accepts this internal operator with four positional arguments and nothing else.
`torch.while_loop` always calls it that way, so only a direct call gets here; this one fails in
eager too.
"""

import torch


@torch.compile(backend="eager")
def double_until_large(x):
    return torch.ops.higher_order.while_loop(
        lambda x: x.sum() < 20, lambda x: (x * 2,), (x,), (), max_iterations=3
    )


result = double_until_large(torch.ones(3))
