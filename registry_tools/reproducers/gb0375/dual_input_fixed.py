"""Take the derivative inside the compiled function, with `torch.func.jvp`.

The tangent becomes an ordinary argument and an ordinary output, so callers have to pass it along
themselves.
"""

import torch


@torch.compile(backend="eager")
def sine(x, tangent):
    return torch.func.jvp(torch.sin, (x,), (tangent,))


result = sine(torch.ones(3), torch.ones(3))[1]
