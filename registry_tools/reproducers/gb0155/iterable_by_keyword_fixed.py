# /// script
# [tool.regtool]
# changes = "Under Inductor, `x * 1` gives `x` itself and no copy (torch 2.16)."
# ///
"""Pass the iterable by position.

The grouping happens while tracing, so other labels compile the function again.
"""

import itertools

import torch


@torch.compile(backend="eager")
def scale_by_run(x, labels):
    runs = itertools.groupby(labels)
    return [x * len(list(run)) for _, run in runs]


result = scale_by_run(torch.ones(3), ["conv", "conv", "pool"])
