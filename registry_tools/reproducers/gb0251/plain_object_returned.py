# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# contrived = true
# ///
"""Returning an ordinary object from a `nonstrict_trace` function.

The private `torch._dynamo.nonstrict_trace` makes the call one node of the graph, so what it
returns must flatten to tensors and simple values. Pytree does not look inside a dataclass until it
is registered.
"""

from dataclasses import dataclass

import torch


@dataclass
class Moments:
    mean: torch.Tensor
    std: torch.Tensor


@torch._dynamo.nonstrict_trace
def measure(x):
    return Moments(x.mean(), x.std())


@torch.compile(backend="eager")
def normalize(x):
    moments = measure(x)
    return (x - moments.mean) / moments.std


result = normalize(torch.arange(4.0))
