# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Returning, among other values, a generator that changes outside state.

To hand back a generator, Dynamo runs it to the end and builds an iterator over the items. That
would make the generator's side effects happen too early, so it gives up when it meets one.
"""

import torch

served = []


def batches(x):
    for index in range(2):
        served.append(index)
        yield x[index]


@torch.compile(backend="eager")
def load(x):
    return batches(x * 2), x.mean()


rows, mean = load(torch.ones(2, 3))
result = list(rows), mean, served
