# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Making the condition of `torch.while_loop` depend on a shape.

The condition is traced once, and a static size is a constant, so here it is simply `True`. Carried
tensors have to keep their shape, so the body cannot end the loop by shrinking one.
"""

import torch


@torch.compile(backend="eager")
def pairwise_sum(x):
    (x,) = torch.while_loop(lambda x: len(x) > 1, lambda x: (x[::2] + x[1::2],), (x,))
    return x


result = pairwise_sum(torch.arange(8.0))
