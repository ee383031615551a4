"""Do arithmetic on Python numbers without NumPy.

The flag can stay off. For whole arrays, use the PyTorch operation, or turn the flag back on.
"""

import torch

torch._dynamo.config.trace_numpy = False


@torch.compile(backend="eager")
def scale_scores(scores):
    return scores / scores.shape[-1] ** 0.5


result = scale_scores(torch.ones(4))
