# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Assigning through a descriptor that subclasses `functools.partial`.

Dynamo traces a `__set__` written in Python only on an ordinary object. This descriptor is modelled
as a partial, which has no rule for assignment; subclasses of `Tensor` and `Logger` fare the same.
"""

import functools

import torch


class Converted(functools.partial):
    def __set__(self, instance, value):
        instance.stored = self.func(value)


class State:
    output = Converted(torch.relu)


state = State()


@torch.compile(backend="eager")
def step(x):
    state.output = x - 2
    return state.stored + 1


result = step(torch.ones(3))
