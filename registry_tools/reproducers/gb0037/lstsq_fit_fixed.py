# /// script
# [tool.regtool]
# changes = "A NaN in the targets gives NaN, where it was an error."
# ///
"""Multiply by the pseudo-inverse.

Its shape follows from the shape of the input. It costs a full singular value decomposition, and
gives no residuals or rank.
"""

import torch


@torch.compile(backend="eager")
def fit(features, targets):
    return torch.linalg.pinv(features) @ targets


result = fit(torch.tensor([[1.0, 0.0], [0.0, 2.0], [0.0, 0.0]]), torch.ones(3, 1))
