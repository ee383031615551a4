"""Tell the generator to move on with `send`.

The `yield from` has to become a loop that looks at what was sent.
"""

import torch


def estimates(x):
    for draft in [x * 2, x * 3]:
        if (yield draft) == "skip":
            break
    yield x * 4


@torch.compile(backend="eager")
def first_and_final(x):
    stream = estimates(x)
    first = next(stream)
    return first + stream.send("skip")


result = first_and_final(torch.ones(3))
