"""Solving a least-squares problem with dynamic-shape capture turned on.

The shapes of some outputs of `torch.linalg.lstsq` depend on the rank of the matrix.
`capture_dynamic_output_shape_ops`, which this script sets, helps only operators that have a rule
for such shapes, and this one has none.
"""

import torch

torch._dynamo.config.capture_dynamic_output_shape_ops = True


@torch.compile(backend="eager")
def fit(features, targets):
    return torch.linalg.lstsq(features, targets).solution


result = fit(torch.tensor([[1.0, 0.0], [0.0, 2.0], [0.0, 0.0]]), torch.ones(3, 1))
