# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Calling the raw `scan` operator with nothing to carry.

A scan hands at least one tensor from each step to the next; without one it is a map. The `scan`
function refuses an empty carry earlier, so only a direct call of the internal operator gives this
id.
"""

import torch


@torch.fx.symbolic_trace
def step(row):
    return [row.softmax(0)]


@torch.compile(backend="eager")
def normalize(rows):
    (probabilities,) = torch.ops.higher_order.scan(step, [], [rows], ())
    return probabilities


result = normalize(torch.ones(2, 3))
