# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Asking whether an input is copy-on-write after writing to it.

A write gives a lazy clone its own memory. The real input that Dynamo consults for the private
`torch._C._is_cow_tensor` has not been written yet during tracing, so its answer would be out of
date.
"""

import torch


@torch.compile(backend="eager")
def increment(x):
    x.add_(1)
    return x, torch._C._is_cow_tensor(x)


result = increment(torch.ones(3)._lazy_clone())
