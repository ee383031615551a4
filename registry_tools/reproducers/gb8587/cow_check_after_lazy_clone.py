# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Asking whether an input is copy-on-write after a `_lazy_clone`.

The private `_lazy_clone` makes its source copy-on-write too, but only when the graph runs. After
one such call, on any tensor, Dynamo stops answering `torch._C._is_cow_tensor` for the rest of the
graph.
"""

import torch


@torch.compile(backend="eager")
def snapshot(x):
    saved = x._lazy_clone()
    return saved, torch._C._is_cow_tensor(x)


result = snapshot(torch.ones(3))
