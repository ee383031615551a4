"""Move the type into an annotation.

The list is the same, and type checkers see the same type.
"""

import torch


@torch.compile(backend="eager")
def powers(x):
    outputs: list[torch.Tensor] = []
    for exponent in (1, 2):
        outputs.append(x**exponent)
    return torch.stack(outputs)


result = powers(torch.arange(3.0))
