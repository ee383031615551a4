# /// script
# [tool.regtool]
# changes = "The sum has the tensors' precision, and an empty list of batches is an error."
# ///
"""Add up tensors, and call `.item()` once, outside.

The sum is now kept in the tensors' precision, not in a Python double. Dynamo unrolls the loop, so
for many batches compile only its body.
"""

import torch


@torch.compile(backend="eager")
def total_error(batches):
    total = 0.0
    for batch in batches:
        total += batch.square().mean().detach()
    return total


result = total_error([torch.ones(3), torch.arange(3.0)]).item()
