# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Putting a dynamic size in a graph annotation.

An annotation is fixed when the graph is recorded, while a dynamic size changes from call to call.
`dynamic=True` shows it at once; by default it appears when a second batch size arrives.
"""

import torch


@torch.compile(backend="eager", dynamic=True)
def double(x):
    with torch.fx.traceback.annotate({"stage": "scale", "batch": x.size(0)}):
        return x * 2


result = double(torch.ones(3))
