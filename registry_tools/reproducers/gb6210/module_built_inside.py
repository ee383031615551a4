# /// script
# dependencies = ["torch>=2.12"]
# [tool.regtool]
# contrived = true
# ///
"""Passing a module built in the compiled function to a `nonstrict_trace` function.

The graph finds a module argument again at run time by where it came from, and one built during
tracing came from nowhere. The private `nonstrict_trace` and `leaf_function` share this check, so
the message names the latter.
"""

import torch


@torch._dynamo.nonstrict_trace
def apply(layer, x):
    return layer(x)


@torch.compile(backend="eager")
def activate(x):
    return apply(torch.nn.ReLU(), x)


result = activate(torch.tensor([-1.0, 2.0]))
