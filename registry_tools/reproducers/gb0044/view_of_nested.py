"""Passing one component of a strided nested tensor.

What `unbind` returns looks like an ordinary tensor, but is a view of the nested one. Dynamo
examines the base of every view, and cannot describe the shape of this base.
"""

import torch


@torch.compile(backend="eager")
def activate(sequence):
    return sequence.relu()


batch = torch.nested.nested_tensor([torch.ones(2, 3), torch.ones(4, 3)])
result = activate(batch.unbind()[0])
