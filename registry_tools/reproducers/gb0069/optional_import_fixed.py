"""Try the import once, at module level.

The package, where it is installed, is now loaded at start-up and not at first use.
"""

import torch

try:
    from fused_kernels import relu
except ImportError:
    relu = torch.relu


@torch.compile(backend="eager")
def activate(x):
    return relu(x)


result = activate(torch.ones(3))
