# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Formatting an object whose `__str__` returns an enum member read through `super()`.

Dynamo resolves `super().name` at once only when the value is a plain literal. A member of a string
enum stays a postponed lookup, which an f-string cannot join to its other pieces.
"""

import enum

import torch


class Kind(str, enum.Enum):
    DENSE = "dense"


class Layer:
    kind = Kind.DENSE


class Projection(Layer):
    def __str__(self):
        return super().kind


@torch.compile(backend="eager")
def project(x, layer):
    return x * 2, f"ran {layer}"


result = project(torch.ones(3), Projection())
