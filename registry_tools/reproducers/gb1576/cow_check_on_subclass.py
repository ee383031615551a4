# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Asking whether a `__torch_dispatch__` subclass is copy-on-write.

A jagged nested tensor is such a subclass: a wrapper whose data lives in an inner tensor. The
private `torch._C._is_cow_tensor` does not accept one in eager either.
"""

import torch


@torch.compile(backend="eager")
def double(batch):
    return batch.values() * 2, torch._C._is_cow_tensor(batch)


rows = [torch.ones(2), torch.ones(3)]
result = double(torch.nested.nested_tensor(rows, layout=torch.jagged))
