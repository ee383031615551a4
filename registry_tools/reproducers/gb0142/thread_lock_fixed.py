"""Take the lock around the call.

The lock is now held for the whole function, and during the first call's compilation. If that is
too long, compile only the work under the lock.
"""

import threading

import torch

lock = threading.Lock()
totals = torch.zeros(3)


@torch.compile(backend="eager")
def accumulate(batch):
    totals.add_(batch.sum(dim=0))


with lock:
    accumulate(torch.ones(2, 3))
result = totals
