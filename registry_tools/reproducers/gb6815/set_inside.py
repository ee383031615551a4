# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Setting a `ContextVar` inside compiled code.

Dynamo reads a context variable once, while tracing, and guards on the value. It has no way to
replay `set` or `reset` around the graph.
"""

import contextvars

import torch

temperature = contextvars.ContextVar("temperature", default=1.0)


@torch.compile(backend="eager")
def sharpen(logits):
    temperature.set(0.5)
    return (logits / temperature.get()).softmax(-1)


result = sharpen(torch.arange(3.0))
