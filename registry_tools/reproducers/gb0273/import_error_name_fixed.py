"""Put the detail in the message.

A handler can no longer read it from `error.name`.
"""

import torch


def fused_relu(x):
    raise ImportError("no fused kernel: fused_ops")


@torch.compile(backend="eager")
def activate(x):
    try:
        return fused_relu(x)
    except ImportError:
        return x.relu()


result = activate(torch.tensor([-1.0, 2.0]))
