# /// script
# [tool.regtool]
# changes = "Under Inductor, adding the fill value 0 returns the input itself, and not a copy."
# ///
"""Spell the keyword `fillvalue`.

The pairing is done while tracing, so lists of other lengths compile the function again.
"""

import itertools

import torch


@torch.compile(backend="eager")
def add_biases(features, biases):
    return [x + bias for x, bias in itertools.zip_longest(features, biases, fillvalue=0)]


result = add_biases([torch.ones(2), torch.ones(3)], [torch.ones(2)])
