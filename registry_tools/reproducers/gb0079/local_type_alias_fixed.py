# /// script
# [tool.regtool]
# changes = "Under Inductor `var` does not warn of an empty input."
# ///
"""Define the alias at module level.

It is built once, on import. The only cost is that the whole module sees the name.
"""

import torch

type Pair = tuple[torch.Tensor, torch.Tensor]


@torch.compile(backend="eager")
def moments(x):
    pair: Pair = x.mean(), x.var()
    return pair


result = moments(torch.arange(3.0))
