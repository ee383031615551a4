# /// script
# dependencies = ["torch<2.14"]
# ///
"""Import or qualify the name.

A linter finds this mistake without running the code.
"""

import torch


@torch.compile(backend="eager")
def activate(x):
    return torch.relu(x)


result = activate(torch.ones(3))
