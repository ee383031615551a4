# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Using `getattr` with a tensor default on a class whose metaclass defines `__getattribute__`.

Dynamo has its own copy of Python's rules for finding a class attribute, and this hook replaces
them all. Where every argument is a constant, as in `Settings.gain`, it runs the real lookup
instead and nothing breaks. A tensor as the default rules that out.
"""

import torch


class Aliases(type):
    def __getattribute__(cls, name):
        return super().__getattribute__("scale" if name == "gain" else name)


class Settings(metaclass=Aliases):
    scale = 2


@torch.compile(backend="eager")
def amplify(x):
    return x * getattr(Settings, "gain", x.std())


result = amplify(torch.arange(3.0))
