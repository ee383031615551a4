# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Copying an `OrderedDict` that carries attributes.

`copy.copy` has to carry the attributes over, and Dynamo models only the items. The mapping from
`state_dict()` has such an attribute, `_metadata`.
"""

import collections
import copy

import torch

scales = collections.OrderedDict(low=1, high=2)
scales.version = 3


@torch.compile(backend="eager")
def rescale(x, scales):
    local = copy.copy(scales)
    local["high"] = 4
    return x * local["high"]


result = rescale(torch.ones(3), scales)
