# /// script
# dependencies = ["torch>=2.12"]
# [tool.regtool]
# contrived = true
# ///
"""A stream subclass whose `record_event` returns no event.

Dynamo calls `record_event` while it traces, and keeps a weak reference to what comes back. `None`
cannot have one. This is contrived: torch's own streams always return an event.
"""

import torch


class HostStream(torch.Stream):
    def record_event(self, event=None):
        return None  # CPU work is already done, so there is nothing to wait for


stream = HostStream(device="cpu")


@torch.compile(backend="eager")
def step(x):
    y = x + 1
    stream.record_event()
    return y


result = step(torch.ones(3))
