"""Do the arithmetic outside, and pass in the number.

The `timedelta` sum runs in eager, and only its result reaches the graph.
"""

from datetime import timedelta

import torch


@torch.compile(backend="eager")
def distance(speed, seconds):
    return speed * seconds


elapsed = timedelta(seconds=2) + timedelta(seconds=3)
result = distance(torch.ones(3), elapsed.seconds)
