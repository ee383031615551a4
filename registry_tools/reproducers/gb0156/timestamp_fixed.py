"""Take the time in the caller.

The stamp now marks the call as a whole, not a point inside it.
"""

from datetime import datetime

import torch

finished = []


@torch.compile(backend="eager")
def evaluate(batch):
    error = batch.square().mean()
    return error


error = evaluate(torch.ones(3))
finished.append(datetime.now())
result = error, len(finished)
