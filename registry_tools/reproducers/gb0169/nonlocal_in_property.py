"""Assigning a `nonlocal` variable in a property of a newly created object.

To replay the assignment, Dynamo needs a path from the compiled function's inputs or globals to the
closure cell. It has none for a getter that it reached through an object made while tracing.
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
def decay(x):
    return x / Schedule().step


result = decay(torch.ones(3))
