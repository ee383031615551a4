# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# example-of = ["shape:assert"]
# mended-by = "in-graph"
# ///
"""Asserting on a tensor, with a message that is formatted at run time.

Dynamo can turn an `assert` on a tensor into a check inside the graph, but only where the message
is a constant string or absent. With an f-string it is an ordinary branch on data.
"""

import torch


@torch.compile(backend="eager")
def entropy(probabilities):
    assert (probabilities > 0).all(), f"not positive: {probabilities.min()}"
    return -(probabilities * probabilities.log()).sum()


result = entropy(torch.tensor([0.25, 0.75]))
