"""Trying to import an optional package inside a compiled function.

Dynamo performs the import while it traces, and a failure becomes a break instead of reaching your
`except`. The code is correct in eager.
"""

import torch


@torch.compile(backend="eager")
def activate(x):
    try:
        from fused_kernels import relu
    except ImportError:
        relu = torch.relu
    return relu(x)


result = activate(torch.ones(3))
