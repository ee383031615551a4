# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Make the descriptor a plain class that holds the function.

It is no longer callable, and has to store any bound arguments itself.
"""

import torch


class Converted:
    def __init__(self, func):
        self.func = func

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
