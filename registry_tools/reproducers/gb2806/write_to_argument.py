# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Writing into a `bytearray` that was made outside the compiled function.

Its memory may be shared, with a `memoryview` or a tensor from `torch.frombuffer`, so Dynamo does
not postpone the write until after the graph as it does for a list.
"""

import torch


@torch.compile(backend="eager")
def visit(x, seen):
    seen[0] = 1
    return x * sum(seen)


seen = bytearray(4)
result = visit(torch.ones(3), seen), list(seen)
