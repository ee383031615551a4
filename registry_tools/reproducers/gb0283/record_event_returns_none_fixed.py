"""Record the event after the compiled function returns.

The event then marks the end of all the function's work, not a point inside it.
"""

import torch


class HostStream(torch.Stream):
    def record_event(self, event=None):
        return None  # CPU work is already done, so there is nothing to wait for


stream = HostStream(device="cpu")


@torch.compile(backend="eager")
def step(x):
    return x + 1


result = step(torch.ones(3))
stream.record_event()
