"""Hold a `weakref.ref`, and pass the event that it refers to.

The event then stays alive for the length of the call.
"""

import weakref

import torch

event = torch.Event(device="cpu")
reference = weakref.ref(event)


@torch.compile(backend="eager")
def step(x, done):
    return x + 1 if done is not None else x


result = step(torch.ones(3), reference())
