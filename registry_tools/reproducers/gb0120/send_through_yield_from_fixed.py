# /// script
# dependencies = ["torch<2.14"]
# ///
"""Return the inner generator instead of delegating to it.

This fits only where the outer generator does nothing after the `yield from`. Its set-up now runs
at the call, not at the first `next`.
"""

import torch


def accumulate(total):
    while True:
        total = total + (yield total)


def running_total(x):
    return accumulate(x * 2)


@torch.compile(backend="eager")
def add_one(x):
    totals = running_total(x)
    next(totals)
    return totals.send(1.0)


result = add_one(torch.ones(3))
