# /// script
# [tool.regtool]
# changes = """Under Inductor an empty tensor is not written to, and so still counts as
# copy-on-write."""
# ///
"""Ask after the compiled function returns.

By then the write has happened. For the state before the write, ask at the top of the function,
which Dynamo can trace.
"""

import torch


@torch.compile(backend="eager")
def increment(x):
    x.add_(1)
    return x


x = increment(torch.ones(3)._lazy_clone())
result = x, torch._C._is_cow_tensor(x)
