# /// script
# dependencies = ["torch>=2.9,<2.15"]
# ///
"""Giving `setattr` the value before the name.

Dynamo records attribute writes by name, to replay them after the graph, and here the name is a
tensor. The call fails in eager too. A name formatted from a tensor's value is valid in eager, and
can give the same break.
"""

import torch


class Statistics:
    pass


@torch.compile(backend="eager")
def record(statistics, x):
    setattr(statistics, x.mean(), "mean")


result = Statistics()
record(result, torch.ones(3))
