"""Assign outside the compiled function.

This suits a value that is known before the call. One that is computed inside has to be returned
first.
"""

import torch


class Counter:
    def __init__(self, count: int):
        self.count = count

    def tracing_mode(self) -> str:
        return "real"

    def get(self) -> int:
        return self.count


counter = torch.jit._script.script(Counter(2))._c


@torch.compile(backend="eager")
def double(x):
    return x * 2


counter.count = 5
result = double(torch.ones(3)), counter.get()
