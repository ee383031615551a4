"""Spell the keyword `maxlen`.

Dynamo traces a bounded deque, and drops its oldest items as Python does.
"""

from collections import deque

import torch


@torch.compile(backend="eager")
def recent_mean(losses):
    recent = deque(losses, maxlen=2)
    return sum(recent) / len(recent)


result = recent_mean([torch.tensor(3.0), torch.tensor(2.0), torch.tensor(1.0)])
