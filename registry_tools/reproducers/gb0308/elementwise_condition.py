# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Returning an elementwise comparison as the condition of `torch.while_loop`.

The loop needs one decision for each iteration: a boolean tensor with no dimensions. Even shape
`(1,)` is refused, and the call fails in eager too.
"""

import torch


@torch.compile(backend="eager")
def halve_until_small(x):
    return torch.while_loop(lambda x: x > 1, lambda x: (x / 2,), (x,))


result = halve_until_small(torch.tensor([4.0, 8.0]))
