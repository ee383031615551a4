# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Call the method of plain `dict`.

The result is a `dict`, without any behaviour of the subclass.
"""

import torch


class Traced(type):
    def __getattribute__(cls, name):
        return super().__getattribute__(name)


class Weights(dict, metaclass=Traced):
    pass


uniform = dict.fromkeys


@torch.compile(backend="eager")
def rescale(x):
    return x * uniform(["train", "test"], 0.5)["train"]


result = rescale(torch.ones(3))
