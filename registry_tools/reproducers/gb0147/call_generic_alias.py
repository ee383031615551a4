"""Making a container by calling a subscripted type, as in `list[int]()`.

Dynamo treats `list[...]` as an annotation, and has no rule for calling one. In eager the call is
passed on to `list`.
"""

import torch


@torch.compile(backend="eager")
def powers(x):
    outputs = list[torch.Tensor]()
    for exponent in (1, 2):
        outputs.append(x**exponent)
    return torch.stack(outputs)


result = powers(torch.arange(3.0))
