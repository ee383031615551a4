# /// script
# [tool.regtool]
# changes = "The profile is that of the whole call, with any compilation."
# ///
"""Open the profiler around the compiled call.

The profile then covers the whole call, and the first one includes compilation.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


with torch.profiler.profile() as profiler:
    result = double(torch.ones(3))
