"""Passing a nested tensor in the default, strided layout.

Such a tensor has no single shape for Dynamo to guard on. It is what `torch.nested.nested_tensor`
makes when no `layout` is given.
"""

import torch


@torch.compile(backend="eager")
def activate(batch):
    return batch.relu()


batch = torch.nested.nested_tensor([torch.ones(2, 3), torch.ones(4, 3)])
result = activate(batch).unbind()
