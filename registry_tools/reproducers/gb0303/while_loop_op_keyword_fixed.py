# /// script
# [tool.regtool]
# changes = """Under Inductor, an input that requires a gradient makes the backend warn and break
# the graph (torch 2.13)."""
# ///
"""Use `torch.while_loop`, and count the iterations in a carried value.

The loop has no limit of its own, so the counter becomes one more input and output.
"""

import torch


@torch.compile(backend="eager")
def double_until_large(x):
    return torch.while_loop(
        lambda i, x: (i < 3) & (x.sum() < 20), lambda i, x: (i + 1, x * 2), (torch.tensor(0), x)
    )


result = double_until_large(torch.ones(3))
