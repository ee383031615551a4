# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Calling a `classmethod` that wraps a built-in function, through an instance.

Dynamo binds a class method by making a method out of a Python function. Other callables are valid
in eager, but it cannot bind them.
"""

import torch


class Scaler:
    factor = 2
    option = classmethod(getattr)


@torch.compile(backend="eager")
def rescale(x, scaler):
    return x * scaler.option("factor")


result = rescale(torch.ones(3), Scaler())
