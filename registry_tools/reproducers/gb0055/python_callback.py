# /// script
# [tool.regtool]
# first = true
# example-of = ["call:apply_|map_"]
# ///
"""Applying a Python function to each element with `Tensor.apply_`.

The function would have to become an argument of an operation in the graph, and Dynamo has no way
to write it there. In eager `apply_` works only on the CPU, one element at a time.
"""

import torch

coarse_label = {0: 0, 1: 0, 2: 1}


@torch.compile(backend="eager")
def coarsen(labels):
    return labels.clone().apply_(lambda label: coarse_label[label])


result = coarsen(torch.tensor([2, 0, 1]))
