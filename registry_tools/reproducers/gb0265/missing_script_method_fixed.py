# /// script
# [tool.regtool]
# changes = """Under Inductor this example fails to compile, since its graph takes a script object
# (torch 2.13)."""
# ///
"""Call a method that the class defines.

The call is recorded in the graph, and runs on the real object each time. Where the class has a
fake class, the method must exist on both.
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
