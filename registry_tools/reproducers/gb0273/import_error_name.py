# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Creating a built-in exception with a keyword argument.

Dynamo's model of a built-in exception holds positional arguments only. A few classes, such as
`ImportError`, take keywords, so this runs in eager.
"""

import torch


def fused_relu(x):
    raise ImportError("no fused kernel", name="fused_ops")


@torch.compile(backend="eager")
def activate(x):
    try:
        return fused_relu(x)
    except ImportError:
        return x.relu()


result = activate(torch.tensor([-1.0, 2.0]))
