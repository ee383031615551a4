# /// script
# [tool.regtool]
# changes = "An input that requires a gradient is an error, until you add `register_autograd`."
# ///
"""Make the helper a custom operator.

The graph then holds it as one opaque call, whose Python body still runs uncompiled. It needs type
annotations, a fake implementation that gives the output's shape, and `register_autograd` if
gradients pass through it.
"""

import math

import torch


@torch.library.custom_op("demo::erf", mutates_args=())
def erf(values: torch.Tensor) -> torch.Tensor:
    return values.new_tensor([math.erf(value) for value in values.tolist()])


@erf.register_fake
def _(values):
    return torch.empty_like(values)


@torch.compile(backend="eager")
def gelu(x):
    return 0.5 * x * (1 + erf(x / math.sqrt(2)))


result = gelu(torch.arange(3.0))
