# /// script
# [tool.regtool]
# compiles = 1
# ///
"""If the option only chooses data, pass that data.

Where it chooses other code, leave it: each way needs a graph.
"""

import torch


@torch.compile(backend="eager")
def loss(weight, x):
    return (x * weight).sum()


weights = {"box": 5.0, "mask": 2.0, "label": 1.0}
result = [loss(torch.tensor(weights[kind]), torch.ones(3)) for kind in ("box", "mask", "label") * 3]
