"""Use `as_nested_tensor`, which takes a stacked tensor, with the jagged layout.

Unlike `nested_tensor`, it keeps the autograd history and may share the input's memory.
"""

import torch


@torch.compile(backend="eager")
def double(batch):
    return torch.nested.as_nested_tensor(batch, layout=torch.jagged) * 2


result = double(torch.ones(2, 3, 4)).unbind()
