"""Copy into a plain `dict`.

It keeps insertion order too, but has no `move_to_end` and ignores order when compared.
"""

import collections

import torch


@torch.compile(backend="eager")
def rescale(outputs):
    outputs = dict(outputs)
    logits = outputs.logits if hasattr(outputs, "logits") else outputs["logits"]
    return logits * 2


result = rescale(collections.OrderedDict(logits=torch.ones(3)))
