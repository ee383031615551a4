# /// script
# [tool.regtool]
# changes = "Every side effect happens during the call, and not as the items are read."
# ///
"""Consume the generator inside the compiled function.

Every item, and every side effect, now happens during the call. If they must stay lazy, create the
generator in the caller.
"""

import torch

served = []


def batches(x):
    for index in range(2):
        served.append(index)
        yield x[index]


@torch.compile(backend="eager")
def load(x):
    return list(batches(x * 2)), x.mean()


rows, mean = load(torch.ones(2, 3))
result = list(rows), mean, served
