"""Assert on `torch.isclose(...).all()`.

That is a tensor, so the check becomes an operation in the graph. Keep the message a constant
string, and expect a `RuntimeError` when it fails, not an `AssertionError`.
"""

import torch


@torch.compile(backend="eager")
def expectation(weights, values):
    assert torch.isclose(weights.sum(), torch.ones(())).all(), "weights must sum to 1"
    return weights @ values


result = expectation(torch.tensor([0.25, 0.75]), torch.tensor([4.0, 8.0]))
