# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Give the first call all the marks that any call will have.

Later calls may have fewer marks, or none.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    return x * 2


first = torch.ones(4, 5)
torch._dynamo.mark_dynamic(first, 0)
double(first)

second = torch.ones(4, 5)
torch._dynamo.mark_dynamic(second, 0)
result = double(second)
