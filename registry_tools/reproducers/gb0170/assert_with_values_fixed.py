"""Give the assertion a constant message.

The check stays, as an operation in the graph. The message loses the value, and a failure is a
`RuntimeError`, not an `AssertionError`.
"""

import torch


@torch.compile(backend="eager")
def entropy(probabilities):
    assert (probabilities > 0).all(), "probabilities must be positive"
    return -(probabilities * probabilities.log()).sum()


result = entropy(torch.tensor([0.25, 0.75]))
