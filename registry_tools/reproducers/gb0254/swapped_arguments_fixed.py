"""Pass the name first, then the value.

With a constant name, Dynamo makes the write after the graph has run.
"""

import torch


class Statistics:
    pass


@torch.compile(backend="eager")
def record(statistics, x):
    setattr(statistics, "mean", x.mean())


result = Statistics()
record(result, torch.ones(3))
