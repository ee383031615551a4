# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Returning a dictionary view that its own dictionary contains.

Objects made during tracing are rebuilt from their parts after the graph has run. Dynamo can close
a cycle through a plain list or dictionary, but here it meets the same object again before it has
finished building it.
"""

import torch


@torch.compile(backend="eager")
def collect(x):
    outputs = {"double": x * 2}
    outputs["all"] = outputs.values()
    return outputs["all"]


result = next(iter(collect(torch.ones(3))))
