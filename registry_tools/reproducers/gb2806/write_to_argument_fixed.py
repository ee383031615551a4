# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = "A flag may exceed 255. Under Inductor, `x * 1` returns `x` itself, and not a copy."
# ///
"""Keep the flags in a list.

Dynamo replays writes to a list after the graph has run. A list takes more memory, and cannot be
shared as a buffer.
"""

import torch


@torch.compile(backend="eager")
def visit(x, seen):
    seen[0] = 1
    return x * sum(seen)


seen = [0] * 4
result = visit(torch.ones(3), seen), list(seen)
