# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Keep that line out of the compiled function.

For a loop, compile its body. One operation on the whole tensor is faster still, where there is
one.
"""

import torch


@torch.compile(backend="eager")
def advance(value, frame):
    return value * 0.5 + frame


def total(frames):
    value = torch.zeros(3)
    for index in range(frames.shape[0]):
        value = advance(value, frames[index])
    return value


result = [total(torch.ones(length, 3)) for length in (2, 3, 4, 5)]
