# /// script
# [tool.regtool]
# changes = "A bias whose storage was freed no longer counts as absent."
# ///
"""Test `numel` instead.

The size is known during tracing. This recognises an empty placeholder, but not a tensor whose
storage was freed while it kept its shape.
"""

import torch


@torch.compile(backend="eager")
def add_bias(x, bias):
    return x + bias if bias.numel() else x


result = add_bias(torch.ones(3), torch.ones(3))
