"""Delegate with `yield from`.

The decorated function becomes a generator itself, and behaves as before.
"""

import contextlib

import torch


def scale_scope(scale):
    yield scale


@contextlib.contextmanager
def doubled():
    yield from scale_scope(2)


@torch.compile(backend="eager")
def rescale(x):
    with doubled() as scale:
        return x * scale


result = rescale(torch.ones(3))
