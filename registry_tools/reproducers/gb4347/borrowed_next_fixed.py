"""Write `__next__` as a Python method.

Dynamo traces the method like any other, at the price of one more Python call for each item in
eager.
"""

import collections

import torch


class Backlog(collections.deque):
    def __next__(self):
        return self.popleft()


@torch.compile(backend="eager")
def first_score(batch):
    backlog = Backlog([batch.square(), batch.abs()])
    return next(backlog).sum()


result = first_score(torch.arange(3.0))
