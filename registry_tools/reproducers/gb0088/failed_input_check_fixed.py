"""Pass the input that the check asks for.

The check can stay. It reads only the shape, so Dynamo settles it while tracing, and a `raise` that
is not reached causes no break.
"""

import torch


@torch.compile(backend="eager")
def pool(tokens):
    if tokens.ndim != 3:
        raise ValueError("expected (batch, length, features)")
    return tokens.mean(dim=1)


result = pool(torch.ones(4, 2).unsqueeze(0))
