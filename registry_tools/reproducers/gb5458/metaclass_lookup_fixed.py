# /// script
# [tool.regtool]
# changes = """`x.std()` is no longer computed where the attribute exists, so it no longer warns of
# an empty input."""
# ///
"""Give `getattr` a constant default, and choose the tensor afterwards.

The hook then runs while Dynamo traces, so it should have no side effects.
"""

import torch


class Aliases(type):
    def __getattribute__(cls, name):
        return super().__getattribute__("scale" if name == "gain" else name)


class Settings(metaclass=Aliases):
    scale = 2


@torch.compile(backend="eager")
def amplify(x):
    gain = getattr(Settings, "gain", None)
    return x * (x.std() if gain is None else gain)


result = amplify(torch.arange(3.0))
