# /// script
# dependencies = ["numpy"]
# ///
"""Calling `Tensor.numpy` while `trace_numpy` is off.

Dynamo normally translates NumPy code into torch operations. With `torch._dynamo.config.trace_numpy
= False`, set to keep real NumPy's behaviour, an array cannot exist inside a graph.
"""

import torch

torch._dynamo.config.trace_numpy = False


@torch.compile(backend="eager")
def double(x):
    return (x * 2).numpy()


result = double(torch.ones(3))
