# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Replacing an object's `__dict__` after setting one of its attributes.

Dynamo holds attribute writes back and replays them after the graph. The first write belongs to the
old dict, but a replay would put it in the new one.
"""

import torch


class State:
    pass


@torch.compile(backend="eager")
def measure_and_reset(state, x):
    state.mean = x.mean()
    centred = x - state.mean
    state.__dict__ = {"steps": 0}
    return centred


state = State()
result = measure_and_reset(state, torch.arange(3.0)), state
