"""Read the property outside, and pass the value in.

A Python number that changes between calls causes a recompile; pass a tensor to avoid that.
"""

import torch


def counting_property():
    count = 0

    def getter(self):
        nonlocal count
        count += 1
        return count

    return property(getter)


class Schedule:
    step = counting_property()


@torch.compile(backend="eager")
def decay(x, step):
    return x / step


result = decay(torch.ones(3), Schedule().step)
