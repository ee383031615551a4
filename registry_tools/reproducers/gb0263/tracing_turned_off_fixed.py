"""Leave `enable_trace_contextlib` at its default.

Dynamo then traces the generator, so the code on both sides of its `yield` has to be traceable.
"""

import contextlib

import torch


@contextlib.contextmanager
def doubled(x):
    yield x * 2


@torch.compile(backend="eager")
def predict(x):
    with doubled(x) as hidden:
        return hidden + 1


result = predict(torch.ones(3))
