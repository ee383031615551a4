# /// script
# [tool.regtool]
# outcome = "user-error"
# example-of = ["changed:mark changed:dimension"]
# ///
"""A marked size that the code fixes.

`rows` has to match `weights`, whose size is static, so its size is a constant after all.
`mark_dynamic` makes that an error.
"""

import torch


@torch.compile(backend="eager")
def score(rows, weights):
    return (rows * weights).sum()


rows, weights = torch.ones(6), torch.arange(6.0)
torch._dynamo.mark_dynamic(rows, 0)
result = score(rows, weights)
