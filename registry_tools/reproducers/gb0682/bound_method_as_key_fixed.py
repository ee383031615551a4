"""Key the dictionary by functions, and pass the tensor to them.

`torch.sin` is a constant that Dynamo can hash. The table no longer says which tensor an entry
belongs to.
"""

import torch


@torch.compile(backend="eager")
def blend(x):
    weights = {torch.sin: 0.25, torch.cos: 0.75}
    return sum(wave(x) * weight for wave, weight in weights.items())


result = blend(torch.ones(3))
