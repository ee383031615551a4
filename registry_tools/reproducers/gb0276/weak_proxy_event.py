# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Using an event through a `weakref.proxy`.

Dynamo keeps a weak reference to each stream and event that a graph uses. A proxy passes for the
event behind it, but Python allows no weak reference to a proxy.
"""

import weakref

import torch

event = torch.Event(device="cpu")


@torch.compile(backend="eager")
def step(x, done):
    return x + 1 if done is not None else x


result = step(torch.ones(3), weakref.proxy(event))
