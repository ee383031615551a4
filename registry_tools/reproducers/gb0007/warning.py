# /// script
# [tool.regtool]
# example-of = ["named:warn call:warn", "named:warn via:warn"]
# mended-by = "in-graph"
# ///
"""Issuing a warning from a compiled function.

`warnings.warn` is a C function, so reaching it ends the graph, even if a filter would hide the
warning. Usually it is a library's deprecation notice: do what the notice asks, and the call is no
longer reached.
"""

import warnings

import torch


@torch.compile(backend="eager")
def normalize(scores, dim=None):
    if dim is None:
        warnings.warn("leaving out dim is deprecated", FutureWarning)
        dim = -1
    return scores.softmax(dim)


result = normalize(torch.arange(3.0))
