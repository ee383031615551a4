# /// script
# [tool.regtool]
# changes = "The shapes of cached levels are printed too."
# ///
"""Remove the break inside the comprehension: print in the caller.

The function has to return what is to be printed, and the shapes of cached levels now show too.
"""

import torch

cache = {}


@torch.compile(backend="eager")
def pyramid(x):
    try:
        levels = cache["levels"]
    except KeyError:
        levels = [x[::step] for step in (1, 2)]
    return torch.cat(levels), [level.shape for level in levels]


result, shapes = pyramid(torch.ones(4))
for shape in shapes:
    print("shape:", shape)
