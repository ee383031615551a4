# /// script
# [tool.regtool]
# changes = """Under Inductor an input that requires a gradient is an error, until you add
# `register_autograd`."""
# ///
"""Return an empty tensor shaped like the real output.

The fake kernel has to be kept in step with the real one, and may not read tensor data.
"""

import torch


@torch.library.custom_op("demo::halve", mutates_args=())
def halve(x: torch.Tensor) -> torch.Tensor:
    return x / 2


@halve.register_fake
def halve_fake(x):
    return torch.empty_like(x)


@torch.compile(backend="eager")
def step(x):
    return halve(x) + 1


result = step(torch.ones(3))
