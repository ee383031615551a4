# /// script
# [tool.regtool]
# example-of = ["named:lock|RLock"]
# ///
"""Holding a `threading.Lock` in a compiled function.

Dynamo enters context managers that are written in Python, and some of torch's own, but a lock is C
code whose effect a graph cannot hold. It cannot resume at a `with`, so the whole function runs
uncompiled.
"""

import threading

import torch

lock = threading.Lock()
totals = torch.zeros(3)


@torch.compile(backend="eager")
def accumulate(batch):
    with lock:
        totals.add_(batch.sum(dim=0))


accumulate(torch.ones(2, 3))
result = totals
