# /// script
# requires-python = ">=3.12"
# dependencies = ["torch>=2.13,<2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Throwing into a generator that waits in `yield from`, so that a `StopIteration` arrives there.

Python then ends the `yield from` and carries on. This is contrived: Dynamo turns a plain
`throw(StopIteration)` into a `RuntimeError` before this check, so here it is the constructor of the
thrown class that raises it.
"""

import torch


class SkipDrafts(Exception):
    def __init__(self):
        raise StopIteration


def estimates(x):
    yield from [x * 2, x * 3]
    yield x * 4


@torch.compile(backend="eager")
def first_and_final(x):
    stream = estimates(x)
    first = next(stream)
    return first + stream.throw(SkipDrafts)


result = first_and_final(torch.ones(3))
