# /// script
# [tool.regtool]
# example-of = [
#   "shape:number-added-up !shape:number-tested !shape:number-sized !shape:number-sliced",
# ]
# mended-by = "capture_scalar_outputs"
# ///
"""Adding up `.item()` values in a loop.

Dynamo cannot resume in the middle of a loop, so one `.item()` there leaves the whole function
uncompiled, not just that line. The log says so: it reports the function as skipped.
"""

import torch


@torch.compile(backend="eager")
def total_error(batches):
    total = 0.0
    for batch in batches:
        total += batch.square().mean().item()
    return total


result = total_error([torch.ones(3), torch.arange(3.0)])
