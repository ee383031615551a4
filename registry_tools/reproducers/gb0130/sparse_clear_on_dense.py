# /// script
# [tool.regtool]
# contrived = true
# ///
"""Calling `sparse_resize_and_clear_` on a dense tensor.

Dynamo stops at a real sparse tensor sooner, under another id, so the tensor here is dense. Eager
has no kernel for that and fails too.
"""

import torch


@torch.compile(backend="eager")
def reset(counts):
    return counts.sparse_resize_and_clear_((3, 3), 2, 0)


result = reset(torch.eye(2))
