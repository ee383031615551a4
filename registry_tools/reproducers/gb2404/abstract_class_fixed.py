"""Implement every abstract method.

An abstract base class causes no break by itself.
"""

from abc import ABC, abstractmethod

import torch


class Transform(ABC):
    @abstractmethod
    def apply(self, x): ...


class Double(Transform):
    def apply(self, x):
        return x * 2


@torch.compile(backend="eager")
def predict(x):
    return Double().apply(x)


result = predict(torch.ones(3))
