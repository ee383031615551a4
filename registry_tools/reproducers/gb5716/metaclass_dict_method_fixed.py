# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Look the method up outside the compiled function.

The lookup runs once, so a later change to the class is not seen.
"""

import torch


class WithAliases(type):
    @property
    def __dict__(cls):
        return {"record": list.append}


class History(metaclass=WithAliases):
    pass


record = vars(History)["record"]


@torch.compile(backend="eager")
def step(x):
    outputs = []
    record(outputs, x * 2)
    return outputs


result = step(torch.ones(3))
