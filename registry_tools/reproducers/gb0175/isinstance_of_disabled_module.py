"""Calling `isinstance()` on a module wrapped in `torch.compiler.disable`.

Dynamo holds such a module as a placeholder that breaks the graph when called. The placeholder has
no type to test.
"""

import torch

head = torch.compiler.disable(torch.nn.Identity())


@torch.compile(backend="eager")
def rescale(x, head):
    return x * 2 if isinstance(head, torch.nn.Module) else x


result = rescale(torch.ones(3), head)
