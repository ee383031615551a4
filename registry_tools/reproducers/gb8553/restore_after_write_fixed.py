# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Keep the short-lived value in a local variable.

No write is pending when the dict is replaced. Code that still holds the old dict no longer sees
the value.
"""

import torch


class State:
    pass


@torch.compile(backend="eager")
def measure_and_reset(state, x):
    mean = x.mean()
    centred = x - mean
    state.__dict__ = {"steps": 0}
    return centred


state = State()
result = measure_and_reset(state, torch.arange(3.0)), state
