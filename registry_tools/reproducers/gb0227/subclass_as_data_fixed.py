# /// script
# [tool.regtool]
# changes = """Under Inductor, a backward pass that starts from a gradient of the subclass's type is
# an error."""
# ///
"""Make the parameter outside, and pass it in.

The flag is no longer needed. Computing the initial value now runs in eager.
"""

import torch


class Tagged(torch.Tensor):
    pass


@torch.compile(backend="eager")
def scale(x, weight):
    return x * weight


initial = torch.ones(3).as_subclass(Tagged)
result = scale(torch.ones(3), torch.nn.Parameter(initial * 2))
