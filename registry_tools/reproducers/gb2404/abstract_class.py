# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Instantiating a class that still has an abstract method.

Dynamo allocates a trial instance before it traces a constructor, and Python refuses that for an
abstract class. It fails in eager too; here the cause is a misnamed method.
"""

from abc import ABC, abstractmethod

import torch


class Transform(ABC):
    @abstractmethod
    def apply(self, x): ...


class Double(Transform):
    def run(self, x):
        return x * 2


@torch.compile(backend="eager")
def predict(x):
    return Double().apply(x)


result = predict(torch.ones(3))
