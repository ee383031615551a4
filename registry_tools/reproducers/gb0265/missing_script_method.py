# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# contrived = true
# ///
"""Calling a method that a TorchBind object does not have.

Dynamo looks the method up on the object's fake class or, as here, on the real object, in which
case eager fails too. A class scripted through private API stands in for a C++ one here; its
`tracing_mode` lets Dynamo trace it with no fake class.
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
    return x * counter.value()


result = scale(torch.ones(3), counter)
