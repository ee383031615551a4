# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling a saved built-in class method of a class whose metaclass intercepts attributes.

To model `fromkeys` bound to this class, Dynamo has to read the namespace of the class. That would
run the `__getattribute__` of the metaclass at times when eager does not.
"""

import torch


class Traced(type):
    def __getattribute__(cls, name):
        return super().__getattribute__(name)


class Weights(dict, metaclass=Traced):
    pass


uniform = Weights.fromkeys


@torch.compile(backend="eager")
def rescale(x):
    return x * uniform(["train", "test"], 0.5)["train"]


result = rescale(torch.ones(3))
