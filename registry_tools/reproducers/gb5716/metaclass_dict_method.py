# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Taking a built-in method from a `__dict__` that a metaclass supplies.

Dynamo guards such a method by looking it up in the real namespace of the class. When a metaclass
overrides `__dict__`, that lookup no longer matches what the code read.
"""

import torch


class WithAliases(type):
    @property
    def __dict__(cls):
        return {"record": list.append}


class History(metaclass=WithAliases):
    pass


@torch.compile(backend="eager")
def step(x):
    outputs = []
    vars(History)["record"](outputs, x * 2)
    return outputs


result = step(torch.ones(3))
