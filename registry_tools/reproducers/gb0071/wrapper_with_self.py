"""Calling a plain function that was given a `__self__` attribute.

A wrapper may copy `__self__` so that callers can still find the method's owner. Dynamo takes any
function with that attribute for a bound method that it failed to split into function and object.
"""

import torch


def without_grad(method):
    def wrapper(x):
        with torch.no_grad():
            return method(x)

    wrapper.__self__ = method.__self__
    return wrapper


infer = without_grad(torch.nn.ReLU().forward)


@torch.compile(backend="eager")
def predict(x):
    return infer(x) + 1


result = predict(torch.ones(3))
