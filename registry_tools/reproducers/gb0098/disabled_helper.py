# /// script
# [tool.regtool]
# first = true
# ///
"""Calling a function decorated with `torch.compiler.disable`.

This break was asked for: the helper runs in eager, between two graphs. It is a problem only with
`fullgraph=True` or on a hot path; if the decorator is a library's, call that function before or
after the compiled region.
"""

import math

import torch


@torch.compiler.disable
def erf(values: torch.Tensor) -> torch.Tensor:
    return values.new_tensor([math.erf(value) for value in values.tolist()])


@torch.compile(backend="eager")
def gelu(x):
    return 0.5 * x * (1 + erf(x / math.sqrt(2)))


result = gelu(torch.arange(3.0))
