"""Set the variable before the call.

The compiled function can still read it. Where the value must change part of the way through, pass
it as an argument instead.
"""

import contextvars

import torch

temperature = contextvars.ContextVar("temperature", default=1.0)


@torch.compile(backend="eager")
def sharpen(logits):
    return (logits / temperature.get()).softmax(-1)


temperature.set(0.5)
result = sharpen(torch.arange(3.0))
