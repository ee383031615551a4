"""Remove the break inside the comprehension: print in the caller.

The function has to return what is to be printed. Where the inner break must stay, giving the
comprehension a statement of its own avoids this one.
"""

import torch


@torch.compile(backend="eager")
def pyramid(x):
    total, levels = x.sum(), [x[::step] for step in (1, 2)]
    return torch.cat(levels) / total, [level.shape for level in levels]


result, shapes = pyramid(torch.ones(4))
for shape in shapes:
    print("shape:", shape)
