# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# outcome = "recompile-limit"
# example-of = ["unseen:recompile_limit changed:limit"]
# ///
"""Raising the recompile limit in one thread, and compiling in another.

A setting of `torch._dynamo.config` holds only in the thread that made it. Any other thread has the
default.
"""

from concurrent.futures import ThreadPoolExecutor

import torch

torch._dynamo.config.recompile_limit = 64


@torch.compile(backend="eager", dynamic=False)
def decode(states):
    return states.sum()


with ThreadPoolExecutor(1) as worker:
    result = list(worker.map(decode, [torch.ones(rows) for rows in range(2, 11)]))
