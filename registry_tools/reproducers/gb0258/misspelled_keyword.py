# /// script
# dependencies = ["torch>=2.9,<2.15"]
# ///
"""Passing `collections.deque` a keyword that it does not have.

A deque takes `iterable` and `maxlen`; `maxsize` belongs to `queue.Queue`. The call fails in eager
too.
"""

from collections import deque

import torch


@torch.compile(backend="eager")
def recent_mean(losses):
    recent = deque(losses, maxsize=2)
    return sum(recent) / len(recent)


result = recent_mean([torch.tensor(3.0), torch.tensor(2.0), torch.tensor(1.0)])
