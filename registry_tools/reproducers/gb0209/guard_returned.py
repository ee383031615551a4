# /// script
# [tool.regtool]
# contrived = true
# ///
"""Returning a `_unsafe_preserve_version_counter` context from a compiled function.

Dynamo turns this private context manager into graph operations that read and restore the version.
It cannot rebuild the object for use outside.
"""

import torch


@torch.compile(backend="eager")
def double(x):
    y = x * 2
    return y, torch.autograd._unsafe_preserve_version_counter(y)


result, keep_version = double(torch.ones(3))
with keep_version:
    result.add_(1)
