# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Passing the hints to `hints_wrapper` by position.

This private operator labels a region of the graph for a backend. Its signature allows the hints as
a fourth positional argument, and eager accepts that, but Dynamo looks for them only under the
keyword.
"""

import torch
from torch._higher_order_ops import hints_wrapper


@torch.compile(backend="eager")
def activate(x):
    return hints_wrapper(lambda x: x.relu() + 1, (x,), {}, {"fuse": True})


result = activate(torch.ones(3))
