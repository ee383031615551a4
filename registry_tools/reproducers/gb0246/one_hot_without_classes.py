# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Calling `one_hot` without `num_classes`.

The width of the output is then the largest label plus one, which depends on the data. In eager it
also changes silently when a batch happens to lack the last class.
"""

import torch


@torch.compile(backend="eager")
def encode(labels):
    return torch.nn.functional.one_hot(labels)


result = encode(torch.tensor([0, 2, 1]))
