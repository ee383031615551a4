# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Calling a method with a context-manager decorator on an object made in the compiled function.

The context manager sits in the closure of the decorator. Through a new object Dynamo has no path
back to it, so could not replay what `__enter__` changes.
"""

import contextlib

import torch


class CallCounter(contextlib.ContextDecorator):
    calls = 0

    def __enter__(self):
        self.calls += 1

    def __exit__(self, *error):
        return False


counter = CallCounter()


class Scorer:
    @counter
    def score(self, x):
        return x.sum()


@torch.compile(backend="eager")
def evaluate(x):
    return Scorer().score(x)


result = evaluate(torch.ones(3)), counter.calls
