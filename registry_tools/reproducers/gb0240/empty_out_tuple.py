# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Letting `torch.sort` resize the tensors in its `out=` tuple.

Eager grows an empty `out=` tensor to fit. Dynamo compares each one's shape before and after the
call, and breaks if it changed.
"""

import torch


@torch.compile(backend="eager")
def rank(scores):
    values, indices = torch.empty(0), torch.empty(0, dtype=torch.long)
    torch.sort(scores, out=(values, indices))
    return values, indices


result = rank(torch.tensor([3.0, 1.0, 2.0]))
