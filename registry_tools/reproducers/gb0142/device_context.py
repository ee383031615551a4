# /// script
# [tool.regtool]
# example-of = ["call:device"]
# ///
"""Choosing the device of new tensors with `with torch.device(...)`.

Dynamo treats a `torch.device` as a constant and has no rule for entering one. It cannot resume at
a `with`, so the whole function runs uncompiled.
"""

import torch


@torch.compile(backend="eager")
def add_positions(tokens):
    with torch.device(tokens.device):
        positions = torch.arange(len(tokens))
    return tokens + positions


result = add_positions(torch.ones(3))
