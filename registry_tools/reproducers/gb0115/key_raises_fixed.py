# /// script
# [tool.regtool]
# changes = "Under Inductor, `x * 1` gives `x` itself and no copy (torch 2.16)."
# ///
"""Correct the key function.

Running once without `torch.compile` shows the error directly. The grouping happens while tracing,
so other names compile the function again.
"""

import itertools
import re

import torch

LAYER = re.compile(r"(\w+)\.\w+")


@torch.compile(backend="eager")
def scale_by_layer(x, names):
    layers = itertools.groupby(names, key=lambda name: LAYER.match(name).group(1))
    return [x * len(list(members)) for _, members in layers]


result = scale_by_layer(torch.ones(3), ["fc.weight", "fc.bias", "norm.weight"])
