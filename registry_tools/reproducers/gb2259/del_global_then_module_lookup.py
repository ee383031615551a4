# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Deleting a global, then looking for it in the `__dict__` of the module.

Dynamo postpones the `del` until the graph has run. A look-up on the real module would still find
the name, so Dynamo breaks the graph to put the two in order.
"""

import sys

import torch

this_module = sys.modules[__name__]
warmup_scale = 0.1


@torch.compile(backend="eager")
def finish_warmup(x):
    global warmup_scale
    x = x * warmup_scale
    del warmup_scale
    return x + this_module.__dict__.get("warmup_scale", 1.0)


result = finish_warmup(torch.ones(3))
