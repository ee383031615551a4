# /// script
# [tool.regtool]
# changes = """Under Inductor, an input that requires a gradient makes the backend warn and break
# the graph (torch 2.13)."""
# ///
"""Reduce the comparison with `any` or `all`.

Every element goes through the same number of iterations. To stop each on its own, mask the update
with `torch.where`.
"""

import torch


@torch.compile(backend="eager")
def halve_until_small(x):
    return torch.while_loop(lambda x: (x > 1).any(), lambda x: (x / 2,), (x,))


result = halve_until_small(torch.tensor([4.0, 8.0]))
