# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Using a `contextlib.contextmanager` with `enable_trace_contextlib` off.

The flag is on by default, so this appears only where some code has turned it off.
"""

import contextlib

import torch

torch._dynamo.config.enable_trace_contextlib = False


@contextlib.contextmanager
def doubled(x):
    yield x * 2


@torch.compile(backend="eager")
def predict(x):
    with doubled(x) as hidden:
        return hidden + 1


result = predict(torch.ones(3))
