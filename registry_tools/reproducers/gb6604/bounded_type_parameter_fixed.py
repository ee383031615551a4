"""Define the generic function at module level.

Calling it is no trouble. It can no longer read the outer function's locals, so pass them in.
"""

import torch


def double[T: torch.Tensor](value: T) -> T:
    return value + value


@torch.compile(backend="eager")
def activate(x):
    return double(x).relu()


result = activate(torch.ones(3))
