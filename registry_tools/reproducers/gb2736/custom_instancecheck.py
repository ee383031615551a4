# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Testing a tensor against a class with its own `__instancecheck__`.

The hook is arbitrary Python that expects a real tensor, and Dynamo has only a stand-in.
Shape-annotation libraries build their types this way.
"""

import torch


class MatrixMeta(type):
    def __instancecheck__(cls, value):
        return isinstance(value, torch.Tensor) and value.ndim == 2


class Matrix(metaclass=MatrixMeta):
    pass


@torch.compile(backend="eager")
def total(x):
    return x.sum(dim=1) if isinstance(x, Matrix) else x.sum()


result = total(torch.ones(2, 3))
