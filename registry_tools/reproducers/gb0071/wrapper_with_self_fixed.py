"""Keep the owner under another name.

Code that read `__self__` from the wrapper must read the new attribute.
"""

import torch


def without_grad(method):
    def wrapper(x):
        with torch.no_grad():
            return method(x)

    wrapper.owner = method.__self__
    return wrapper


infer = without_grad(torch.nn.ReLU().forward)


@torch.compile(backend="eager")
def predict(x):
    return infer(x) + 1


result = predict(torch.ones(3))
