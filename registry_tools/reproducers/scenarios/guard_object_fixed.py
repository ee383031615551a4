# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Call it outside, and pass its result.

It then runs in eager. If only the object is new and not what it does, make it once and reuse it.
"""

import torch


@torch.compile(backend="eager")
def apply(x):
    return x.sum()


transforms = [lambda x: x + 1, lambda x: x * 2, lambda x: x - 3]
result = [apply(each(torch.ones(3))) for each in transforms]
