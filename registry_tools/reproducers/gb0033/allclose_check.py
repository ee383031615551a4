# /// script
# [tool.regtool]
# example-of = ["named:allclose"]
# ///
"""Checking an input with `torch.allclose`.

`torch.allclose` returns a Python `bool` that depends on the data, so it breaks the graph even
inside an `assert`, which Dynamo could otherwise keep in the graph.
"""

import torch


@torch.compile(backend="eager")
def expectation(weights, values):
    assert torch.allclose(weights.sum(), torch.ones(())), "weights must sum to 1"
    return weights @ values


result = expectation(torch.tensor([0.25, 0.75]), torch.tensor([4.0, 8.0]))
