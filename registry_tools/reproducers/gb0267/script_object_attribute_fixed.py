# /// script
# [tool.regtool]
# changes = """Under Inductor this example fails to compile, since its graph takes a script object
# (torch 2.13)."""
# ///
"""Read the field through a method.

If the class has no getter, one has to be added where it is defined, and to its fake class if it
has one.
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
    return x * counter.get()


result = scale(torch.ones(3), counter)
