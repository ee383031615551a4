"""Pass only the constant that the function needs.

The result is still fixed at compile time, so it must not depend on tensor data.
"""

import torch


@torch.compiler.assume_constant_result
def weight(count):
    return 1 / count


@torch.compile(backend="eager")
def average(x, y):
    branches = [x, y]
    return (x + y) * weight(len(branches))


result = average(torch.ones(3), torch.zeros(3))
