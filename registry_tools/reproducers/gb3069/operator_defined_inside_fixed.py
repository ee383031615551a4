# /// script
# [tool.regtool]
# changes = """Under Inductor an input that requires a gradient is an error, until you add
# `register_autograd`."""
# ///
"""Define the operator at module level.

It is then registered once, on import, and cannot close over local variables of the function.
"""

import torch

torch._dynamo.config.nested_graph_breaks = True


@torch.library.custom_op("demo::triple", mutates_args=())
def triple(x: torch.Tensor) -> torch.Tensor:
    return x * 3


triple.register_fake(lambda x: torch.empty_like(x))


@torch.compile(backend="eager")
def step(x):
    return triple(x) + 1


result = step(torch.ones(3))
