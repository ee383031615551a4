# /// script
# dependencies = ["torch<2.14"]
# [tool.regtool.other-data]
# "torch.ones(3)" = ["torch.ones(2)"]
# ///
"""Carry the value in the exception's `args`.

The handler finds it by position instead of by name, and it shows up in the message.
"""

import torch


@torch.compile(backend="eager")
def fit_length(x):
    try:
        if len(x) > 2:
            raise ValueError("too long", 2)
    except ValueError as caught:
        x = x[: caught.args[1]]
    return x * 2


result = fit_length(torch.ones(3))
