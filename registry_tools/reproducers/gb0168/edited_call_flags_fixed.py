"""Compile the function as Python's compiler made it.

A tool that rewrites bytecode has to leave this function alone, or keep to the flags 0 and 1.
"""

import torch


def add(*tensors):
    return torch.add(*tensors)


result = torch.compile(add, backend="eager")(torch.ones(3), torch.ones(3))
