"""Calling a method that a `torch.Event` subclass adds.

Dynamo knows `record`, `wait`, `synchronize` and `query` on an event, and refuses every other
method without looking at its code. A timer's `elapsed_time` gives the same break.
"""

import torch


class StageEvent(torch.Event):
    def label(self):
        return "scale"


event = StageEvent("cpu")


@torch.compile(backend="eager")
def double(x):
    return {event.label(): x * 2}


result = double(torch.ones(3))
