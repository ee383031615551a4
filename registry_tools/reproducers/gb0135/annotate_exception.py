# /// script
# dependencies = ["torch<2.14"]
# ///
"""Attaching an attribute of your own to a built-in exception.

Eager stores it in the exception's `__dict__`. Dynamo's model of a built-in exception has no such
dictionary, only the fields for chaining and the traceback.
"""

import torch


@torch.compile(backend="eager")
def fit_length(x):
    try:
        if len(x) > 2:
            error = ValueError("too long")
            error.limit = 2
            raise error
    except ValueError as caught:
        x = x[: caught.limit]
    return x * 2


result = fit_length(torch.ones(3))
