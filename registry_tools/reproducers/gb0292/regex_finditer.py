# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Iterating over matches with a compiled pattern's `finditer`.

Dynamo runs the methods of a pattern while tracing, and keeps the result only if it is a literal or
a single match. An iterator is neither.
"""

import re

import torch

NUMBER = re.compile(r"\d+")


@torch.compile(backend="eager")
def select_layers(x, spec):
    layers = [int(match.group()) for match in NUMBER.finditer(spec)]
    return x[layers]


result = select_layers(torch.arange(4.0), "layer1,layer3")
