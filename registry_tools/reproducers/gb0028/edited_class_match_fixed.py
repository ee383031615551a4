"""Compare the classes with `issubclass`.

Dynamo works it out while tracing. Unlike `except`, it honours a custom `__subclasscheck__`.
"""

import torch


def shift(x):
    return x + issubclass(KeyError, LookupError)


result = torch.compile(shift, backend="eager")(torch.ones(3))
