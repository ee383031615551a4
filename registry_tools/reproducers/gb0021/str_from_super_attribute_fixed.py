"""Read the attribute through `self`, and return its plain string.

That lookup is resolved while tracing. Unlike `super()`, it also sees a value set on the instance or
in a subclass.
"""

import enum

import torch


class Kind(str, enum.Enum):
    DENSE = "dense"


class Layer:
    kind = Kind.DENSE


class Projection(Layer):
    def __str__(self):
        return self.kind.value


@torch.compile(backend="eager")
def project(x, layer):
    return x * 2, f"ran {layer}"


result = project(torch.ones(3), Projection())
