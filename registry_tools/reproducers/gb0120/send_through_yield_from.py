# /// script
# dependencies = ["torch>=2.13,<2.14"]
# ///
"""Sending a value to a generator that is delegating with `yield from`.

Dynamo can advance the inner generator, but does not pass on a sent value other than `None`.
Despite the name of the break, ordinary code reaches it.
"""

import torch


def accumulate(total):
    while True:
        total = total + (yield total)


def running_total(x):
    yield from accumulate(x * 2)


@torch.compile(backend="eager")
def add_one(x):
    totals = running_total(x)
    next(totals)
    return totals.send(1.0)


result = add_one(torch.ones(3))
