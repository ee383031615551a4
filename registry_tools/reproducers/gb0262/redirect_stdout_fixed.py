"""Put the `with` around the call of the compiled function.

It now covers the whole function, and compiling too.
"""

import contextlib

import torch


@torch.compile(backend="eager")
def predict(x):
    return x * 2


with contextlib.redirect_stdout(None):
    result = predict(torch.ones(3))
