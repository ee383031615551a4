# /// script
# dependencies = ["torch<2.16"]
# ///
"""Testing a copy of an `OrderedDict` for an attribute that its class lacks.

Unlike a plain `dict`, an `OrderedDict` can carry attributes of its own, and Dynamo does not track
them for one made by `copy()`.
"""

import collections

import torch


@torch.compile(backend="eager")
def rescale(outputs):
    outputs = outputs.copy()
    logits = outputs.logits if hasattr(outputs, "logits") else outputs["logits"]
    return logits * 2


result = rescale(collections.OrderedDict(logits=torch.ones(3)))
