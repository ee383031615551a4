# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Silencing output with `contextlib.redirect_stdout`.

Dynamo traces most context managers, but refuses a short list that includes `redirect_stdout`,
`redirect_stderr` and `AsyncExitStack`. It breaks when the manager is created, whether or not
anything is printed.
"""

import contextlib

import torch


@torch.compile(backend="eager")
def predict(x):
    with contextlib.redirect_stdout(None):
        return x * 2


result = predict(torch.ones(3))
