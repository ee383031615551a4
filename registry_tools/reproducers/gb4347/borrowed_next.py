# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Making a container an iterator by using one of its built-in methods as `__next__`.

Dynamo sees that `__next__` is a method of `deque` and looks for it in its own model of a deque,
which is not an iterator. The code runs in eager. The usual cause of this id on torch 2.13, an
iterator made outside the function, is now reported as GB9493.
"""

import collections

import torch


class Backlog(collections.deque):
    __next__ = collections.deque.popleft


@torch.compile(backend="eager")
def first_score(batch):
    backlog = Backlog([batch.square(), batch.abs()])
    return next(backlog).sum()


result = first_score(torch.arange(3.0))
