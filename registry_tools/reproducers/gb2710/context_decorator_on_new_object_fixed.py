"""Enter the context manager with a `with` block inside the method.

It must be reachable by name, as a global or an attribute.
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
    def score(self, x):
        with counter:
            return x.sum()


@torch.compile(backend="eager")
def evaluate(x):
    return Scorer().score(x)


result = evaluate(torch.ones(3)), counter.calls
