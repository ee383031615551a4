# /// script
# dependencies = ["torch<2.14"]
# ///
"""Read the variable in the caller, and pass the value.

The value has to be handed down to where it is used, and a new value may cause a recompile.
"""

from contextvars import ContextVar

import torch

temperature = ContextVar("temperature", default=0.5)


@torch.compile(backend="eager")
def probabilities(logits, temperature):
    return (logits / temperature).softmax(-1)


result = probabilities(torch.arange(3.0), temperature.get())
