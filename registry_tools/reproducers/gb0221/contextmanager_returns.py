# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Decorating a function that has no `yield` with `contextlib.contextmanager`.

Dynamo traces the decorated function's own body as a generator. Returning a generator made by
another function works in eager, but not here.
"""

import contextlib

import torch


def scale_scope(scale):
    yield scale


@contextlib.contextmanager
def doubled():
    return scale_scope(2)


@torch.compile(backend="eager")
def rescale(x):
    with doubled() as scale:
        return x * scale


result = rescale(torch.ones(3))
