# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# compiles = 9
# ///
"""Pass `recompile_limit` to `torch.compile`.

It then holds in every thread. Make any other setting in the thread that calls the function.
"""

from concurrent.futures import ThreadPoolExecutor

import torch


@torch.compile(backend="eager", dynamic=False, recompile_limit=64)
def decode(states):
    return states.sum()


with ThreadPoolExecutor(1) as worker:
    result = list(worker.map(decode, [torch.ones(rows) for rows in range(2, 11)]))
