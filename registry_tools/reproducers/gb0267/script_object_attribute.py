# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# contrived = true
# ///
"""Reading a data attribute of a TorchBind object.

A graph can record method calls on such an object, but not reads of its fields, and the call ends
with an error instead of falling back to eager. A class scripted through private API stands in for
a C++ one here; its `tracing_mode` lets Dynamo trace it with no fake class.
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
def scale(x, counter):
    return x * counter.count


result = scale(torch.ones(3), counter)
