"""Remove the debugging call.

The whole function is traced. To keep a function out of compilation on purpose, use
`torch.compiler.disable`.
"""

import torch


@torch.compile(backend="eager")
def activate(x):
    return x.relu()


result = activate(torch.ones(3))
