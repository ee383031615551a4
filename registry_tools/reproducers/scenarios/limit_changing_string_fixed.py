# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Keep the string out of the compiled function.

It then compiles once. Do the same for a step number, or pass that as a tensor.
"""

import torch


@torch.compile(backend="eager")
def mean(x):
    return x.mean()


result = [{f"layer{index}": mean(torch.ones(3))} for index in range(10)]
