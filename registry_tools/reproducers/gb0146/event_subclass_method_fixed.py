"""Call the method outside, and pass in its result.

That suits a value known before the call. Read a time such as `elapsed_time` after the compiled
function returns.
"""

import torch


class StageEvent(torch.Event):
    def label(self):
        return "scale"


event = StageEvent("cpu")


@torch.compile(backend="eager")
def double(x, label):
    return {label: x * 2}


result = double(torch.ones(3), event.label())
