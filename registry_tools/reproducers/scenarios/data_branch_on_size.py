# /// script
# [tool.regtool]
# outcome = "break-raised"
# ///
"""Branching on a size that depends on data, under `fullgraph=True`.

The number of selected elements is a symbol, and Dynamo cannot tell whether it is above zero.
"""

import torch

torch._dynamo.config.capture_dynamic_output_shape_ops = True


@torch.compile(backend="eager", fullgraph=True)
def mean_positive(x):
    positive = x[x > 0]
    return positive.mean() if positive.shape[0] > 0 else x.sum()


result = mean_positive(torch.tensor([1.0, -2.0, 3.0]))
